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

SwaggerUIBundle({
  url: document.getElementById("api").dataset.schema,
  dom_id: "#api",
  deepLinking: true,
  docExpansion: "none",
  tagsSorter: "alpha",
  plugins: [routesOnly],
  layout: "Routes",
});
