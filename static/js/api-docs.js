const dark = matchMedia("(prefers-color-scheme: dark)");
dark.onchange = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.onchange();

// Swagger's own layout brings a second title and a second <main>. This keeps only what is used.
const routesOnly = ({ React, getComponent }) => ({
  components: {
    Routes: () =>
      React.createElement(
        "div",
        { className: "swagger-ui" },
        React.createElement(getComponent("SvgAssets")),
        React.createElement(getComponent("AuthorizeBtnContainer", true)),
        React.createElement(getComponent("operations", true)),
      ),
  },
});

// To open one route, Swagger parses the whole document anew, which stops the page for seconds.
// This hands it only that route, and the shapes that it leads to.
const onePartAtATime = () => ({
  afterLoad({ fn: { resolveSubtree } }) {
    this.fn.resolveSubtree = (whole, path, options) =>
      resolveSubtree(partOf(whole, path), path, options);
  },
});

function partOf({ paths, components, ...rest }, [section, name]) {
  const part = { ...rest, paths: {}, components: { ...components, schemas: {} } };
  const follow = (value) => {
    for (const [, shape] of JSON.stringify(value).matchAll(/"#\/components\/schemas\/([^"/]+)/g)) {
      if (!(shape in part.components.schemas)) {
        follow((part.components.schemas[shape] = components.schemas[shape]));
      }
    }
  };
  if (section === "paths") part.paths[name] = paths[name];
  follow(part);
  return part;
}

// Swagger's own way to reach a linked route leaves this page where it is.
const scrollThePage = () => ({
  statePlugins: {
    layout: { wrapActions: { scrollToElement: () => (element) => element.scrollIntoView() } },
  },
});

SwaggerUIBundle({
  url: document.getElementById("api").dataset.schema,
  dom_id: "#api",
  deepLinking: true,
  docExpansion: "none",
  tagsSorter: "alpha",
  plugins: [routesOnly, onePartAtATime, scrollThePage],
  layout: "Routes",
});
