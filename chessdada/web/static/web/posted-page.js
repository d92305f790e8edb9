// Has the browser's history hold this page, which answered a form, as an ordinary address. Back then
// opens it afresh, where it would otherwise show an error and offer to send the form again.

history.replaceState(null, "", location.href);
