// The speaker view holds two more copies of the deck, and reveal.js tells them only which slide
// is up. This keeps their sliders and countdowns in step with the room's, by postMessage, because
// windows opened from file:// share nothing else.
{
  const controls = [...document.querySelectorAll(".slides input")];
  let receiving = false;

  const send = (target, changed) => {
    const values = changed.map((control) => [controls.indexOf(control), control.value]);
    target.postMessage({ values }, "*");
  };

  const receive = ({ values = [] }) => {
    receiving = true;
    for (const [index, value] of values) {
      controls[index].value = value;
      controls[index].dispatchEvent(new Event("input", { bubbles: true }));
    }
    receiving = false;
  };

  const onChange = (tell) => {
    for (const control of controls) {
      control.addEventListener("input", () => receiving || tell(control));
    }
  };

  const runRoom = () => {
    let speakerView = null;
    const tellPreviews = (changed, except) => {
      for (let i = 0; i < speakerView?.length; i++) {
        if (speakerView[i] !== except) send(speakerView[i], changed);
      }
    };
    onChange((control) => tellPreviews([control]));
    addEventListener("message", ({ source, data }) => {
      if (source?.top?.opener !== window) return;
      // After a reload, the room learns of an open speaker view from its heartbeat.
      const isNew = speakerView !== source.top || data.joining;
      speakerView = source.top;
      receive(data);
      if (isNew) tellPreviews(controls);
      else if (data.values) tellPreviews(controls, source);
    });
  };

  const runPreview = (room) => {
    onChange((control) => send(room, [control]));
    addEventListener("message", ({ source, data }) => source === room && receive(data));
    room.postMessage({ joining: true }, "*");
  };

  // A drawing made in a preview would never reach the room, so slides.scss hides the chalkboard.
  const sayWhereToDraw = () => {
    const notice = document.createElement("p");
    notice.className = "where-to-draw";
    notice.textContent = "To draw, click the room's window and press B or C there.";
    Reveal.getRevealElement().append(notice);
    const flash = () => notice.animate({ background: ["gold", "transparent"] }, 2000);
    for (const key of "BC") Reveal.addKeyBinding(key.charCodeAt(0), flash);
    Object.assign(window.RevealChalkboard ?? {}, { toggleChalkboard: flash, toggleNotesCanvas: flash });
  };

  if (Reveal.isSpeakerNotes() && parent.opener) {
    runPreview(parent.opener);
    if (Reveal.isReady()) sayWhereToDraw();
    else Reveal.on("ready", sayWhereToDraw);
  } else {
    runRoom();
  }
}
