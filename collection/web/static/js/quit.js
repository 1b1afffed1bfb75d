// Once the app has quit there is no server to ask for a last page: it came with this one.

document.addEventListener("answered", ({ detail: { form } }) => {
  if (form.id !== "quit") return;
  document.querySelector("header").after(document.querySelector("#closed").content);
  document.documentElement.classList.add("closed");
  document.querySelector("main h1").focus();
});
