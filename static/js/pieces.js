// A live page comes in pieces: text, and marks around the spans that can change apart from the rest.

const Pieces = {
  // A document of its own loads no picture.
  inert: document.implementation.createHTMLDocument(),
  // The live part as it was served, before any script has touched it. After a reload or Back,
  // the browser may have refilled its forms, which only a morph puts right.
  served: performance.getEntriesByType("navigation")[0]?.type === "navigate" && document.getElementById("live")?.innerHTML.trim(),

  // In a message, "" opens a span, null closes it, and two numbers stand for a run of the last pieces.
  after: (pieces, message) => message.flatMap((piece) => (Array.isArray(piece) ? pieces.slice(...piece) : piece === "" ? {} : piece)),

  // Makes a draft of the page. A span that has not changed is taken from the last draft, and not parsed.
  // Until `fill` is called, its elements are hollow in both drafts, so that the two can be compared.
  parse(pieces) {
    const { html, kept } = Pieces.withoutKept(pieces);
    const draft = Object.assign(Pieces.inert.createElement("div"), { innerHTML: html });
    const [starts, hollow, marks] = [new Map(), new Map(), []];
    for (const walker = Pieces.inert.createTreeWalker(draft, NodeFilter.SHOW_COMMENT); walker.nextNode(); ) marks.push(walker.currentNode);
    for (const mark of marks) {
      const [span, start] = [pieces[mark.data], starts.get(mark.data)];
      starts.set(mark.data, mark);
      if (!start || !span) continue;
      for (const node of kept.has(span) ? span.nodes : []) {
        if (node.hasChildNodes()) {
          hollow.set(node, [...node.childNodes]);
          node.replaceChildren(`\0${hollow.size}`);
        }
        node.replaceWith(node.cloneNode(true));
        mark.before(node);
      }
      span.nodes = [];
      if (start.parentNode === mark.parentNode) for (let node = start.nextSibling; node !== mark; node = node.nextSibling) span.nodes.push(node);
      start.remove();
      mark.remove();
    }
    Pieces.last = draft;
    return { draft, fill: () => hollow.forEach((children, node) => node.replaceChildren(...children)) };
  },

  // Each span stands between two comments with its place.
  withoutKept(pieces) {
    const [parts, open, kept] = [[], [], new Set()];
    for (const [place, piece] of pieces.entries()) {
      if (typeof piece === "string") parts.push(piece);
      else if (piece) open.push([place, parts.push(`<!--${place}-->`)]);
      else {
        const [start, length] = open.pop();
        const [span, ...inner] = pieces.slice(start, place);
        const same = span.inner?.length === inner.length && inner.every((each, at) => each === span.inner[at]);
        const alone = pieces.indexOf(span) === pieces.lastIndexOf(span);
        if (same && alone && Pieces.last?.contains(span.nodes?.[0] ?? null)) {
          kept.add(span);
          parts.length = length;
        }
        span.inner = inner;
        parts.push(`<!--${start}-->`);
      }
    }
    return { html: parts.join(""), kept };
  },
};
