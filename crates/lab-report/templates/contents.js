// Marks the chapter and the section that are being read, in the contents and on the way back to them.

const contents = document.querySelector("nav");
const wayBack = document.querySelector(".way-back");

if (contents) {
  const links = [...contents.querySelectorAll("a")];
  const headingOf = (link) => document.getElementById(link.hash.slice(1));
  let marked;

  const mark = () => {
    // At the end of the page, the last heading may be unable to reach the top of the window.
    const isAtEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
    const line = isAtEnd ? innerHeight : innerHeight / 4;
    const current = links.findLast((link) => headingOf(link).getBoundingClientRect().top < line);
    wayBack.hidden = !current;
    // A reader who has gone back to the contents still sees where they were.
    if (!current || current === marked) {
      return;
    }
    marked = current;
    const chapter = current.closest(".chapters > li").querySelector("a");
    for (const link of links) {
      link.ariaCurrent = link === current || link === chapter ? "location" : null;
    }
    wayBack.querySelector("span").textContent = chapter.textContent;
    // This moves only the contents at the side, which scroll by themselves.
    contents.scrollTop = current.offsetTop - contents.clientHeight / 2;
  };

  wayBack.addEventListener("click", (event) => {
    if (marked) {
      event.preventDefault();
      marked.scrollIntoView({ block: "center" });
      marked.focus({ preventScroll: true });
    }
  });
  addEventListener("scroll", mark, { passive: true });
  mark();
}
