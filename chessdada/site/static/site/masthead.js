// Opens and closes the masthead's menus, and the club's menu below it.

const buttons = [...document.querySelectorAll(":is(.masthead, .club-menu) [aria-expanded]")];
const isOpen = (button) => button.getAttribute("aria-expanded") === "true";

function openOnly(chosen) {
  for (const button of buttons) button.setAttribute("aria-expanded", button === chosen);
}

/** Has each menu open from its button, and close on Escape or when anything else is used. */
export function setUpMenus() {
  addEventListener("click", ({ target }) => {
    openOnly(buttons.find((button) => button === target && !isOpen(button)));
  });
  for (const type of ["pointerdown", "focusin"]) {
    addEventListener(type, ({ target }) => {
      const open = buttons.find(isOpen);
      if (open && open !== target && !open.nextElementSibling.contains(target)) openOnly(null);
    });
  }
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    buttons.find(isOpen)?.focus();
    openOnly(null);
  });
}
