// Folds each row of an admin list into labelled values, whenever its columns do not fit.

const table = document.getElementById("result_list");

function labelCells() {
  const headings = [...table.tHead.rows[0].cells].map(
    (heading) => heading.querySelector(".text")?.textContent.trim() ?? "",
  );
  for (const cell of table.querySelectorAll("tbody tr > *")) {
    const isEmpty = ["", "-"].includes(cell.textContent.trim());
    if (!isEmpty) cell.dataset.label = headings[cell.cellIndex];
  }
}

function foldIfTooWide() {
  for (const form of ["", "tight", "folded"]) {
    table.className = form;
    if (table.offsetWidth <= table.parentElement.clientWidth) return;
  }
}

if (table) {
  labelCells();
  foldIfTooWide();
  addEventListener("resize", foldIfTooWide);
}
