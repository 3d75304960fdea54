// While the assistant drives a page, its requests wait here for the gate's word, before any of them exists.
// The page stays as it is while the user decides, and nothing is left to escape if a process dies.
// This is a courtesy and not the enforcement: what gets around it is stopped on the wire.
const holding = { ask: null, holdsOwn: true, asking: 0, waiting: new Map(), submissions: [] };
{
  const { wrap } = hooks, LARGEST_BODY = 2_000_000;
  let numbered = 0, unansweredWrites = 0, leave = null;

  const addressOf = (url) => URL.parse(url, document.baseURI);
  const isOwn = (address) => address.origin === origin;

  /** After a yes, the page's own requests go at once: it may be about to leave. */
  function holds(method, url) {
    const address = holding.ask && addressOf(url);
    if (!address || !/^https?:$/.test(address.protocol)) return false;
    return holding.holdsOwn || !isOwn(address) || method === "DELETE";
  }

  async function bytesOf(body) {
    let unreadable = body instanceof ReadableStream || (body instanceof Blob && body.size > LARGEST_BODY);
    if (unreadable) return { unreadable };
    if (body instanceof FormData) {
      const files = [...body.values()].filter((value) => value instanceof File && value.size);
      unreadable = files.length > 0;
      body = copyOf(body, (value) => (files.includes(value) ? new File([], value.name) : value));
    }
    const source = body instanceof Request ? body : new Response(body), type = source.headers.get("content-type");
    const bytes = new Uint8Array(await source.arrayBuffer());
    if (bytes.length > LARGEST_BODY) return { unreadable: true, type };
    return { bytes: btoa([...bytes].map((byte) => String.fromCharCode(byte)).join("")), type, unreadable };
  }

  function copyOf(body, change = (value) => value) {
    if (body instanceof URLSearchParams) return new URLSearchParams(body);
    if (!(body instanceof FormData)) return body;
    const copy = new FormData();
    for (const [name, value] of body) copy.append(name, change(value));
    return copy;
  }

  /** Resolves to whether the request may be made. That may be after the user has been asked. */
  async function verdict(method, url, headers, body, { passive = false } = {}) {
    const { ask } = holding, id = ++numbered;
    const request = {
      id, method, passive, url: addressOf(url).href, headers, prompted: hooks.isPrompted(),
      scripted: /\bevaluate\b.*<anonymous>/.test(new Error().stack),
    };
    const decision = new Promise((decide) => holding.waiting.set(id, decide));
    const writes = Number(method !== "GET" && isOwn(addressOf(url)));
    holding.asking++;
    unansweredWrites += writes;
    let answer;
    try {
      // Text is told at once, so that the gate hears of it before any navigation that follows.
      const isText = typeof body === "string" || body instanceof URLSearchParams || body == null;
      const type = body instanceof URLSearchParams ? "application/x-www-form-urlencoded" : "";
      answer = await ask({ ...request, ...(isText ? { text: String(body ?? ""), type } : await bytesOf(body)) });
    } catch {
      answer = "go"; // The wire will judge it.
    } finally {
      holding.asking--;
      unansweredWrites -= writes;
      if (leave && !unansweredWrites) hooks.setTimeout(leave), (leave = null);
      if (hooks.watch) hooks.watch.changedAt = performance.now();
    }
    const goes = answer === "wait" ? await decision : answer === "go";
    holding.waiting.delete(id);
    return goes;
  }

  // A page that posts and leaves at once would be gone before it heard that it may post.
  window.navigation?.addEventListener("navigate", (event) => {
    const { destination, navigationType } = event, isPlain = !(destination.sameDocument || event.formData || event.downloadRequest !== null);
    if (!unansweredWrites || !event.cancelable || !isPlain || navigationType === "traverse") return;
    event.preventDefault();
    leave = () => (navigationType === "reload" ? location.reload() : location[navigationType === "push" ? "assign" : "replace"](destination.url));
  });

  wrap(window, "fetch", (native, self, args) => {
    const [input, given] = args, whole = input instanceof Request ? input : null;
    const method = String(given?.method ?? whole?.method ?? "GET").toUpperCase(), url = whole?.url ?? String(input);
    if (!holds(method, url)) return Reflect.apply(native, self, args);
    return (async () => {
      const options = given && Object.create(given, { body: { value: copyOf(given.body) } });
      const signal = given?.signal ?? whole?.signal, headers = Object.fromEntries(new Headers(given?.headers ?? whole?.headers));
      const body = options?.body ?? (whole && method !== "GET" ? whole.clone() : null);
      const calledOff = new Promise((resume) => signal?.addEventListener("abort", () => resume(true)));
      if (signal?.aborted || (await Promise.race([verdict(method, url, headers, body), calledOff]))) return native(input, options);
      throw new TypeError("Failed to fetch");
    })();
  });

  // Another site's beacon is a counter, and goes straight to the wire.
  wrap(Navigator.prototype, "sendBeacon", (native, self, [url, body]) => {
    if (!holds("POST", url) || !isOwn(addressOf(url))) return native.call(self, url, body);
    verdict("POST", url, {}, (body = copyOf(body)), { passive: true }).then((goes) => goes && native.call(self, url, body));
    return true;
  });

  const opened = new WeakMap(), xhr = XMLHttpRequest.prototype, { open } = xhr;
  wrap(xhr, "open", (native, self, args) => {
    opened.set(self, { method: String(args[0]).toUpperCase(), url: String(args[1]), headers: {}, blocks: args.length > 2 && !args[2] });
    return Reflect.apply(native, self, args);
  });
  wrap(xhr, "setRequestHeader", (native, self, [name, value]) => {
    native.call(self, name, value);
    if (opened.has(self)) opened.get(self).headers[String(name).toLowerCase()] = String(value);
  });
  wrap(xhr, "abort", (native, self) => {
    const wasWaiting = opened.get(self)?.waits;
    opened.delete(self);
    native.call(self);
    if (wasWaiting) for (const type of ["abort", "loadend"]) self.dispatchEvent(new ProgressEvent(type));
  });
  wrap(xhr, "send", (native, self, [given]) => {
    const request = opened.get(self);
    if (!request || request.blocks || !holds(request.method, request.url)) return native.call(self, given);
    const body = copyOf(given);
    request.waits = true;
    verdict(request.method, request.url, request.headers, request.method === "GET" ? null : body).then((goes) => {
      if (opened.get(self) !== request) return;
      request.waits = false;
      // An address that leads nowhere makes the browser fail it, with all the events that the page expects.
      if (!goes) open.call(self, "GET", `blob:${origin}/refused`);
      native.call(self, body);
    });
  });

  // A form's navigation cannot wait, so it is aborted on the wire. What it held is kept, to send the same again.
  let submitting = null;
  const { submit } = HTMLFormElement.prototype;
  wrap(HTMLFormElement.prototype, "submit", (native, form) => {
    submitting = { form };
    return native.call(form);
  });
  hooks.inEveryRoot("submit", (event) => (submitting = { form: event.target, event }));
  hooks.inEveryRoot("formdata", ({ target: form, formData }) => {
    // A handler of the submit event that reads its form is not the browser sending it.
    if (submitting?.form !== form || submitting.event?.eventPhase || submitting.event?.defaultPrevented) return;
    const button = submitting.event?.submitter;
    const setting = (name) => button?.getAttribute(`form${name}`) ?? form.getAttribute(name) ?? "";
    const attributes = Object.fromEntries(["method", "enctype", "target", "accept-charset"].map((name) => [name, setting(name)]));
    holding.submissions = [...holding.submissions.slice(-4), { action: addressOf(setting("action") || location.href), attributes, formData }];
    submitting = null;
  });

  /** Send what was last submitted to `sentTo` again, now to `address`, without any of the page's handlers. */
  holding.submitAgain = (sentTo, address) => {
    const wanted = addressOf(sentTo);
    const isIt = ({ action, attributes }) =>
      action?.origin + action?.pathname === wanted.origin + wanted.pathname && (!/post/i.test(attributes.method) || action.search === wanted.search);
    const submission = holding.submissions.findLast(isIt);
    if (!submission) return false;
    const form = document.createElement("form");
    for (const [name, value] of Object.entries({ ...submission.attributes, action: address, hidden: "hidden" })) if (value) form.setAttribute(name, value);
    const fields = [...submission.formData].map(([name, value]) => {
      // The type comes first: an input that is still for one line of text would drop the value's line breaks.
      if (typeof value === "string") return Object.assign(document.createElement("input"), { type: "hidden", name, value });
      const files = new DataTransfer();
      if (value.name) files.items.add(value);
      return Object.assign(document.createElement("input"), { name, type: "file", files: files.files });
    });
    document.documentElement.append(form);
    Element.prototype.append.apply(form, fields);
    submit.call(form);
    hooks.setTimeout(() => Element.prototype.remove.call(form));
    return true;
  };
}
