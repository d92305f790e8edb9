// Folds each row of an admin list into labelled values, whenever its columns do not fit.

const table = document.getElementById("result_list");

function labelCells() {
  const headings = [...table.tHead.rows[0].cells].map(
    (heading) => heading.querySelector(".text")?.textContent.trim() ?? "",
  );
  for (const cell of table.querySelectorAll("tbody tr > *")) {
    if (cell.textContent.trim()) cell.dataset.label = headings[cell.cellIndex];
  }
}

function foldIfTooWide() {
  table.classList.remove("folded");
  table.classList.toggle("folded", table.offsetWidth > table.parentElement.clientWidth);
}

if (table) {
  labelCells();
  foldIfTooWide();
  addEventListener("resize", foldIfTooWide);
  document.getElementById("toggle-nav-sidebar")?.addEventListener("click", () => {
    requestAnimationFrame(foldIfTooWide);
  });
}
