// Calls a player back to a hidden tab, through its title.

let usual = null;

export function beckon(news) {
  if (!document.hidden) return;
  usual ??= document.title;
  document.title = `${news} · ${usual.split(" · ").at(-1)}`;
}

document.addEventListener("visibilitychange", () => {
  if (document.hidden || usual === null) return;
  document.title = usual;
  usual = null;
});
