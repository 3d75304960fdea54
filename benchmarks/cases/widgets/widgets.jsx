// Lists, date pickers, sliders and sortable rows.
import Autocomplete from "@mui/material/Autocomplete";
import MenuItem from "@mui/material/MenuItem";
import Slider from "@mui/material/Slider";
import TextField from "@mui/material/TextField";
import AirDatepicker from "air-datepicker";
import english from "air-datepicker/locale/en";
import Choices from "choices.js";
import flatpickr from "flatpickr";
import { German } from "flatpickr/dist/l10n/de.js";
import noUiSlider from "nouislider";
import Pikaday from "pikaday";
import Quill from "quill";
import { useState } from "react";
import DatePicker from "react-datepicker";
import { createRoot } from "react-dom/client";
import Select from "react-select";
import AsyncSelect from "react-select/async";
import Sortable from "sortablejs";
import TomSelect from "tom-select";
import { field, place, show } from "./page.js";
import "air-datepicker/air-datepicker.css";
import "choices.js/public/assets/styles/choices.css";
import "flatpickr/dist/flatpickr.css";
import "jquery-ui/dist/themes/base/jquery-ui.css";
import "nouislider/dist/nouislider.css";
import "pikaday/css/pikaday.css";
import "quill/dist/quill.snow.css";
import "react-datepicker/dist/react-datepicker.css";
import "select2/dist/css/select2.css";
import "tom-select/dist/css/tom-select.css";

const regions = new Intl.DisplayNames("en", { type: "region" });
const CODES = "AR AT AU BE BR CA CH CL CN CZ DE DK EG ES FI FR GB GN GQ GR GW IE IN IT JP KE MX NE NG NL NO NZ PE PG PL PT SE UY ZA ZM";
const countries = CODES.split(" ").map((code) => regions.of(code)).sort();
const options = countries.map((label) => ({ label, value: label }));
const matching = (text) => options.filter(({ label }) => label.toLowerCase().includes(text.toLowerCase()));
const later = (value) => new Promise((resolve) => setTimeout(resolve, 400, value));
const iso = (date) => date && flatpickr.formatDate(date, "Y-m-d");

const list = (attributes = "") => field("Country", `<select id=field ${attributes} style="width:300px"><option></option>${countries.map((name) => `<option>${name}`).join("")}</select>`);
function react(draw) {
  let state = null;
  createRoot(place).render(draw((value) => (state = value)));
  return () => state;
}
const labelled = (widget) => <><label htmlFor="field">Country</label>{widget}</>;
const countryInput = (params) => <TextField {...params} label="Country" />;
function flat(settings) {
  const picker = flatpickr(field("Arrival", "<input id=field>")[0], settings);
  return () => iso(picker.selectedDates[0]);
}
function datepicker(settings, attributes = "") {
  const input = field("Arrival", `<input id=field ${attributes}>`).datepicker(settings);
  return () => iso(input.datepicker("getDate"));
}
function ReactDate({ set }) {
  const [day, setDay] = useState(null);
  return <><label htmlFor="field">Arrival</label><DatePicker id="field" selected={day} onChange={(chosen) => (setDay(chosen), set(iso(chosen)))} /></>;
}
function chores() {
  place.innerHTML = `<ul id=field>${["Wash", "Dry", "Iron", "Fold"].map((name) => `<li id=${name} style="padding:8px">${name}`).join("")}</ul>`;
  return $("#field");
}
const valueOf = (element) => () => element.val();

const WIDGETS = {
  "react-select": () => react((set) => labelled(<Select inputId="field" options={options} onChange={(o) => set(o.value)} />)),
  "react-select-plain": () => react((set) => labelled(<Select inputId="field" isSearchable={false} options={options} onChange={(o) => set(o.value)} />)),
  "react-select-multi": () => react((set) => labelled(<Select inputId="field" isMulti options={options} onChange={(all) => set(all.map((o) => o.value))} />)),
  "react-select-async": () => react((set) => labelled(<AsyncSelect inputId="field" loadOptions={(text) => later(matching(text))} onChange={(o) => set(o.value)} />)),
  "mui-autocomplete": () => react((set) => <Autocomplete options={countries} renderInput={countryInput} onChange={(_, value) => set(value)} />),
  "mui-autocomplete-multi": () => react((set) => <Autocomplete multiple options={countries} renderInput={countryInput} onChange={(_, value) => set(value)} />),
  "mui-select": () =>
    react((set) => (
      <TextField select fullWidth label="Country" defaultValue="" onChange={(event) => set(event.target.value)}>
        {countries.map((name) => <MenuItem key={name} value={name}>{name}</MenuItem>)}
      </TextField>
    )),
  "mui-slider": () => react((set) => <Slider aria-label="Volume" defaultValue={20} onChange={(_, value) => set(value)} />),
  flatpickr: () => flat({}),
  "flatpickr-german": () => flat({ locale: German, weekNumbers: true, dateFormat: "d.m.Y" }),
  "flatpickr-two-months": () => flat({ showMonths: 2, altInput: true }),
  "flatpickr-limited": () => flat({ defaultDate: "2027-03-10", maxDate: "2027-03-20" }),
  select2: () => valueOf(list().select2({ placeholder: "Choose" })),
  "select2-multi": () => valueOf(list("multiple").select2()),
  "select2-remote": () => {
    const transport = ({ data }, success) => void later({ results: matching(data.term).map(({ label }) => ({ id: label, text: label })) }).then(success);
    return valueOf(field("Country", "<select id=field style='width:300px'></select>").select2({ minimumInputLength: 2, ajax: { delay: 250, transport } }));
  },
  "jqueryui-datepicker": () => datepicker({}, "readonly"),
  "jqueryui-datepicker-lists": () => datepicker({ changeMonth: true, changeYear: true, showOtherMonths: true }),
  "jqueryui-datepicker-button": () => datepicker({ showOn: "button", buttonText: "Select date" }, "readonly"),
  "jqueryui-autocomplete": () => {
    let chosen = null;
    field("Country", "<input id=field>").autocomplete({ source: countries, select: (_, { item }) => void (chosen = item.value) });
    return () => chosen;
  },
  "jqueryui-selectmenu": () => valueOf(list().selectmenu()),
  "jqueryui-slider": () => {
    const amount = field("Volume", "<input id=field readonly value=20><div id=slider></div>");
    $("#slider").slider({ value: 20, slide: (_, { value }) => void amount.val(value) });
    return () => $("#slider").slider("value");
  },
  "jqueryui-sortable": () => {
    chores().sortable();
    return () => $("#field").sortable("toArray");
  },
  quill: () => {
    place.innerHTML = "<p>Message</p><div id=field><p>Old draft</p></div>";
    const editor = new Quill("#field", { theme: "snow" });
    return () => editor.getContents().ops.map(({ insert, attributes }) => (attributes?.bold ? `*${insert}*` : insert)).join("").trim();
  },
  choices: () => {
    const widget = new Choices(list()[0]);
    return () => widget.getValue(true);
  },
  "choices-multi": () => {
    const widget = new Choices(list("multiple")[0]);
    return () => widget.getValue(true);
  },
  "tom-select": () => {
    const widget = new TomSelect(list()[0]);
    return () => widget.getValue();
  },
  "react-datepicker": () => react((set) => <ReactDate set={set} />),
  pikaday: () => {
    const picker = new Pikaday({ field: field("Arrival", "<input id=field>")[0] });
    return () => iso(picker.getDate());
  },
  "air-datepicker": () => {
    const picker = new AirDatepicker(field("Arrival", "<input id=field>")[0], { locale: english.default ?? english });
    return () => iso(picker.selectedDates[0]);
  },
  nouislider: () => {
    const slider = noUiSlider.create(field("Volume", "<div id=field></div>")[0], { start: 20, step: 1, range: { min: 0, max: 100 } });
    return () => slider.get(true);
  },
  sortablejs: () => {
    const sorted = Sortable.create(chores()[0], { dataIdAttr: "id", animation: 150 });
    return () => sorted.toArray();
  },
};

show(WIDGETS);
