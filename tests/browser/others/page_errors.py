"""Has each page report its own errors, because WebKit's driver cannot read the console."""

from django.http import HttpResponse

MIDDLEWARE = f"{__name__}.middleware"
PATH = "/page-errors"
# The script also notes the page's HTTP status, which the driver cannot read either.
# Its request is synchronous, so that an error is on the list before the test's next step.
SCRIPT = """
window.pageStatus = Number(document.currentScript.dataset.status);
{
  const address = document.currentScript.src;
  const report = (what) => {
    const request = new XMLHttpRequest();
    request.open("POST", address, false);
    request.send(`${location.pathname}: ${what}`);
  };
  addEventListener("error", ({ message, target }) => {
    report(message ?? `${target.src ?? target.href} did not load`);
  }, true);
  addEventListener("unhandledrejection", ({ reason }) => report(reason));
  addEventListener("securitypolicyviolation", (event) => {
    report(`${event.violatedDirective} refused ${event.blockedURI}`);
  });
  console.error = (...parts) => report(parts.join(" "));
}
"""

reported: list[str] = []


def middleware(get_response):
    """Put the script ahead of each page's own scripts, and keep what it sends in `reported`."""

    def answer(request):
        if request.path == PATH and request.method == "POST":
            reported.append(request.body.decode())
            return HttpResponse(status=204)
        if request.path == PATH:
            return HttpResponse(SCRIPT, content_type="text/javascript")
        response = get_response(request)
        if not response.streaming and response.get("Content-Type", "").startswith("text/html"):
            script = f'<script src="{PATH}" data-status="{response.status_code}"></script>'
            response.content = response.content.replace(b"<head>", f"<head>{script}".encode(), 1)
            response["Content-Length"] = len(response.content)
        return response

    return answer
