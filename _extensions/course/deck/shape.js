// reveal.js scales slides of one shape to the window, which wastes a third of a 4:3 projector and
// most of an upright phone. So the slides take whichever of these shapes shows them largest.
{
  const { width, height, view } = Reveal.getConfig();
  const shapes = [
    { name: "wide", width, height },
    { name: "square", width: 1120, height: 800 },
    { name: "upright", width: 760, height: 1240 },
  ];
  const viewport = document.documentElement;
  const scale = (shape) =>
    Math.min(viewport.clientWidth / shape.width, viewport.clientHeight / shape.height);

  const fit = () => {
    const { name, ...size } = shapes.reduce((best, next) => (scale(next) > scale(best) ? next : best));
    if (viewport.dataset.slides === name) return;
    viewport.dataset.slides = name;
    Reveal.configure(size);
  };

  if (view !== "print") {
    fit();
    addEventListener("resize", fit);
  }
}
