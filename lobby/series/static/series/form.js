// Shows the field for the places' points only while the series is scored by place.

const form = document.querySelector(".series-form");

function showWhatApplies() {
  form.querySelector("[data-when=by_place]").hidden = !form.elements.by_place.value;
}

form.addEventListener("change", showWhatApplies);
addEventListener("pageshow", showWhatApplies);
showWhatApplies();
