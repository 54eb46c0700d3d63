// Any form that the library describes. A value's type gives the kind of its field.
import { action, h } from "./dom.js";
import { say } from "./language.js";
import { ask } from "./library.js";

function select(options, value, onchange, properties = {}) {
  const choices = options.map(([key, text]) => h("option", { value: key, selected: key === value }, text));
  return h("select", { ...properties, onchange: ({ target }) => onchange(target.value) }, choices);
}

function stepper({ name, label }, value, set) {
  const input = h("input", { type: "number", name, min: 0, value, required: true, "aria-label": label, oninput: () => set(input.valueAsNumber) });
  const step = (sign, by) => {
    const onclick = () => set((input.value = Math.max(0, (input.valueAsNumber || 0) + by)));
    return h("button", { type: "button", "aria-label": `${label} ${sign}1`, onclick }, sign);
  };
  return h("span.stepper", {}, step("−", -1), input, step("+", 1));
}

// One box for each item, and an empty one to add another.
function several({ name, label, options }, items, set) {
  const box = h("span.several");
  const draw = (focused) => {
    const one = (item, index) => {
      const change = (value) => {
        set((items = items.toSpliced(index, 1, ...(value ? [value] : []))));
        draw(index);
      };
      return select([["", item ? say("remove") : "+"], ...options], item, change, { name, "aria-label": label });
    };
    box.replaceChildren(...[...items, ""].map(one));
    box.children[focused]?.focus();
  };
  draw();
  return box;
}

function fieldOf(field, values) {
  const { name, label, options } = field;
  const value = (values[name] ??= field.value);
  const mark = () => row.classList.toggle("changed", `${values[name]}` !== `${field.value}`);
  const set = (next) => ((values[name] = next), mark());
  let row;
  if (typeof value === "number") row = h("div.field.line", {}, label, stepper(field, value, set));
  else if (Array.isArray(value)) row = h("div.field", {}, label, several(field, value, set));
  else if (typeof value === "boolean") {
    row = h("label.field.line", {}, label, h("input", { type: "checkbox", name, checked: value, onchange: ({ target }) => set(target.checked) }));
  } else if (options.length) row = h("label.field", {}, label, select(options, value, set, { name }));
  else row = h("label.field", {}, label, h("input", { name, value, maxLength: 40, autocomplete: "off", oninput: ({ target }) => set(target.value) }));
  mark();
  return row;
}

function seatsOf({ seats, count }, values) {
  const list = h("div.seats");
  const resize = (size) => {
    while (list.children.length > size) {
      for (const { name } of seats[list.children.length - 1].fields) delete values[name];
      list.lastChild.remove();
    }
    for (const { title, fields } of seats.slice(list.children.length, size)) {
      list.append(h("fieldset.pair", {}, h("legend", {}, title), fields.map((field) => fieldOf(field, values))));
    }
    [fewer.disabled, more.disabled] = [size === 1, size === seats.length];
  };
  const fewer = action("fewer-seats", () => resize(list.children.length - 1));
  const more = action("more-seats", () => resize(list.children.length + 1));
  resize(count);
  return [h("div.pair", {}, fewer, more), list];
}

function partOf(part, values) {
  if (part.seats) return seatsOf(part, values);
  if (!part.fields) return fieldOf(part, values);
  const group = h("details", {}, h("summary", {}, part.title), part.fields.map((each) => partOf(each, values)));
  group.open = Boolean(group.querySelector(".changed"));
  return group;
}

export function showForm({ form, values = {}, submit }, verb, context, done) {
  const error = h("p.error", { role: "alert" });
  const send = h("button.primary", {}, say(verb));
  const onsubmit = async (event) => {
    event.preventDefault();
    send.disabled = true;
    const reply = await ask({ ...context, ...submit, values });
    send.disabled = false;
    if (reply.error) error.textContent = reply.error;
    else if (send.isConnected) done(reply, values);
  };
  return h("form", { onsubmit }, form.map((part) => partOf(part, values)), h("footer", {}, error, send));
}
