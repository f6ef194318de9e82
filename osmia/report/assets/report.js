// Draws each <osmia-figure> as it nears the screen, in the page's colours; and copies text.
(() => {
  const plotlyUrl = document.currentScript.dataset.plotly;
  const CONFIG = {
    displaylogo: false,
    showSendToCloud: false,
    modeBarButtons: [["zoom2d", "pan2d", "resetScale2d"]],
  };
  const PAPER = { ink: "#17242a", line: "#dfe4e4", surface: "#ffffff" };

  // Plotly is 5 MB, so only pages that show a figure fetch it.
  let plotlyLoaded = window.Plotly && Promise.resolve();
  function loadPlotly() {
    plotlyLoaded ??= new Promise((onload, onerror) => {
      const script = document.createElement("script");
      document.head.append(Object.assign(script, { src: plotlyUrl, onload, onerror }));
    });
    return plotlyLoaded;
  }

  function coloursOf(card) {
    const style = getComputedStyle(card);
    return { ink: style.color, line: style.borderTopColor, surface: style.backgroundColor };
  }

  function template({ ink, line, surface }) {
    const font = { family: getComputedStyle(document.body).fontFamily, size: 12, color: ink };
    const axis = { gridcolor: line, linecolor: line, zerolinecolor: line, title: { standoff: 10 } };
    return {
      // Plotly's own choice of contrast is blind to the page behind a translucent cell.
      data: { heatmap: [{ textfont: { color: ink }, colorbar: { outlinewidth: 0, thickness: 12 } }] },
      layout: {
        font,
        height: 380,
        paper_bgcolor: surface,
        plot_bgcolor: surface,
        margin: { t: 28, r: 16, b: 44, l: 52 },
        xaxis: axis,
        yaxis: axis,
        hovermode: "closest",
        hoverlabel: { bgcolor: surface, bordercolor: ink, font },
        modebar: { bgcolor: surface, color: "#8a94a0", activecolor: ink },
      },
    };
  }

  const nearScreen = new IntersectionObserver(
    (entries) => entries.forEach((entry) => entry.isIntersecting && entry.target.draw()),
    { rootMargin: "400px" },
  );
  const resized = new ResizeObserver((entries) =>
    entries.forEach(({ target }) => target.offsetWidth && Plotly.Plots.resize(target)),
  );

  class OsmiaFigure extends HTMLElement {
    connectedCallback() {
      nearScreen.observe(this);
    }

    disconnectedCallback() {
      nearScreen.unobserve(this);
      if (!this.drawn) return;
      resized.unobserve(this.canvas);
      Plotly.purge(this.canvas);
    }

    get canvas() {
      return this.querySelector(".plot");
    }

    get drawn() {
      return this.hasAttribute("drawn");
    }

    // Parsed afresh each time, because Plotly writes into what it is given.
    themed(colours) {
      const { data, layout, config } = JSON.parse(this.querySelector("script").textContent);
      const themed = { ...layout, template: template(colours) };
      return { data, layout: themed, config: { ...CONFIG, ...config } };
    }

    async draw() {
      nearScreen.unobserve(this);
      await loadPlotly();
      if (!this.isConnected) return;
      await Plotly.react(this.canvas, this.themed(coloursOf(this.closest(".card"))));
      if (this.drawn) return;
      this.toggleAttribute("drawn");
      resized.observe(this.canvas);
      this.dispatchEvent(new CustomEvent("figure-drawn", { bubbles: true }));
      if (this.dataset.samples) this.canvas.on("plotly_click", (click) => this.choose(click));
    }

    // Names the point and not its samples, of which one cell can hold thousands.
    choose({ points: [point] }) {
      const query = new URLSearchParams({ figure: this.dataset.name, trace: point.curveNumber });
      [point.pointNumber].flat().forEach((index) => query.append("point", index));
      const detail = `${this.dataset.samples}?${query}`;
      this.dispatchEvent(new CustomEvent("samples-chosen", { bubbles: true, detail }));
    }

    // Files go into papers and slides, so they are dark on white in either theme.
    async download(format) {
      await loadPlotly();
      await Plotly.downloadImage(this.themed(PAPER), {
        format,
        filename: this.dataset.name,
        width: this.canvas.offsetWidth,
        height: this.canvas.offsetHeight,
        scale: format === "png" ? 3 : 1,
      });
    }
  }
  customElements.define("osmia-figure", OsmiaFigure);

  const drawAll = (selector) => document.querySelectorAll(selector).forEach((one) => one.draw());
  const repaint = () => drawAll("osmia-figure[drawn]");
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", repaint);
  new MutationObserver(repaint).observe(document.documentElement, { attributeFilter: ["data-theme"] });
  addEventListener("beforeprint", () => drawAll("osmia-figure"));

  async function copy(button) {
    const source = document.getElementById(button.dataset.copy);
    getSelection().selectAllChildren(source);
    // Browsers keep the clipboard API from plain-HTTP addresses, which is what many labs have.
    if (navigator.clipboard) await navigator.clipboard.writeText(source.textContent);
    else document.execCommand("copy");
    const label = (button.dataset.label ??= button.textContent);
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = label), 1500);
  }

  document.addEventListener("click", ({ target }) => {
    const { download, copy: copied } = target.dataset;
    if (download) target.closest("figure").querySelector("osmia-figure").download(download);
    if (copied) copy(target);
  });
})();
