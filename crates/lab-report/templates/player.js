// Steps through the frames of each trace. Without this script the players stay hidden.

const MILLISECONDS_A_FRAME = 1200;

for (const player of document.querySelectorAll(".player")) {
  const frames = [...player.querySelectorAll(".frame")];
  const [back, play, next] = player.querySelectorAll("button");
  const slider = player.querySelector("input");
  const position = player.querySelector("output");
  const last = frames.length - 1;
  let current = 0;
  let timer = 0;

  const show = (index) => {
    current = Math.max(0, Math.min(index, last));
    for (const [at, frame] of frames.entries()) {
      frame.classList.toggle("current", at === current);
    }
    slider.value = current;
    slider.setAttribute("aria-valuetext", frames[current].querySelector("p").textContent);
    position.textContent = `${current + 1} / ${frames.length}`;
  };

  const pause = () => {
    clearInterval(timer);
    timer = 0;
    play.textContent = play.dataset.play;
  };

  const goTo = (index) => {
    pause();
    show(index);
  };

  const start = () => {
    show(current === last ? 0 : current);
    play.textContent = play.dataset.pause;
    timer = setInterval(() => (current + 1 >= last ? goTo(last) : show(current + 1)), MILLISECONDS_A_FRAME);
  };

  back.addEventListener("click", () => goTo(current - 1));
  next.addEventListener("click", () => goTo(current + 1));
  play.addEventListener("click", () => (timer ? pause() : start()));
  slider.addEventListener("input", () => goTo(Number(slider.value)));
  player.addEventListener("keydown", (event) => {
    const index = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: last }[event.key];
    // On a button, the space bar presses that button.
    if (event.key === " " && !event.target.matches("button")) {
      play.click();
    } else if (index !== undefined && !event.altKey) {
      goTo(index);
    } else {
      return;
    }
    event.preventDefault();
  });

  show(0);
  player.hidden = false;
}
