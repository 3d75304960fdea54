// Masks, dates in segments, times, ranges and ratings.
import Rating from "@mui/material/Rating";
import flatpickr from "flatpickr";
import IMask from "imask";
import Inputmask from "inputmask";
import { useState } from "react";
import { DateField, DateInput, DateSegment, I18nProvider, Label, TimeField } from "react-aria-components";
import DatePicker from "react-datepicker";
import { createRoot } from "react-dom/client";
import { field, place, show } from "./page.js";
import "flatpickr/dist/flatpickr.css";
import "react-datepicker/dist/react-datepicker.css";

const written = (format) => (date) => date && flatpickr.formatDate(date, format);

function react(draw) {
  let state = null;
  createRoot(place).render(draw((value) => (state = value)));
  return () => state;
}

function inputmask(label, options, value = "") {
  const input = field(label, `<input id=field value="${value}">`)[0];
  (Inputmask.default ?? Inputmask)(options).mask(input);
  return () => input.inputmask.unmaskedvalue();
}

function imask(label, options) {
  const mask = IMask(field(label, "<input id=field>")[0], options);
  return () => mask.unmaskedValue;
}

const segments = (Field, label, locale, props) =>
  react((set) => (
    <I18nProvider locale={locale}>
      <Field onChange={(value) => set(value?.toString())} {...props}>
        <Label>{label}</Label>
        <DateInput>{(segment) => <DateSegment segment={segment} />}</DateInput>
      </Field>
    </I18nProvider>
  ));

function flat(label, settings, format) {
  const picker = flatpickr(field(label, "<input id=field>")[0], settings);
  return () => picker.selectedDates.map(written(format)).join(" ");
}

function ReactRange({ set }) {
  const [[start, end], setRange] = useState([]);
  const onChange = (range) => (setRange(range), set(range.map(written("Y-m-d")).join(" ")));
  return <><label htmlFor="field">Stay</label><DatePicker id="field" selectsRange startDate={start} endDate={end} onChange={onChange} /></>;
}

function ReactTime({ set }) {
  const [time, setTime] = useState(null);
  const onChange = (chosen) => (setTime(chosen), set(written("H:i")(chosen)));
  return <><label htmlFor="field">Pick-up</label><DatePicker id="field" selected={time} onChange={onChange} showTimeSelect showTimeSelectOnly dateFormat="h:mm aa" /></>;
}

show({
  "inputmask-phone": () => inputmask("Phone", { mask: "(999) 999-9999" }),
  "inputmask-phone-with-code": () => inputmask("Phone", { mask: "+1 (999) 999-9999" }),
  "inputmask-phone-held": () => inputmask("Phone", { mask: "(999) 999-9999" }, "2125550100"),
  "inputmask-date": () => inputmask("Arrival", { alias: "datetime", inputFormat: "dd/MM/yyyy", outputFormat: "yyyy-MM-dd", placeholder: "dd/mm/yyyy" }),
  "inputmask-plate": () => inputmask("Plate", { mask: "AA-999-AA" }),
  "imask-phone": () => imask("Phone", { mask: "(000) 000-0000" }),
  "imask-phone-with-code": () => imask("Phone", { mask: "+{1} (000) 000-0000", lazy: false }),
  "imask-amount": () => imask("Amount", { mask: Number, thousandsSeparator: ",", radix: ".", padFractionalZeros: true }),
  "react-aria-date": () => segments(DateField, "Arrival", "en-US"),
  "react-aria-date-german": () => segments(DateField, "Arrival", "de-DE"),
  "react-aria-date-and-time": () => segments(DateField, "Arrival", "en-US", { granularity: "minute" }),
  "react-aria-time": () => segments(TimeField, "Pick-up", "en-US"),
  "flatpickr-time": () => flat("Pick-up", { enableTime: true, noCalendar: true }, "H:i"),
  "flatpickr-date-and-time": () => flat("Arrival", { enableTime: true, time_24hr: true }, "Y-m-d H:i"),
  "flatpickr-range": () => flat("Stay", { mode: "range" }, "Y-m-d"),
  "react-datepicker-range": () => react((set) => <ReactRange set={set} />),
  "react-datepicker-time": () => react((set) => <ReactTime set={set} />),
  "mui-rating": () => react((set) => <><p>Comfort</p><Rating name="comfort" onChange={(_, value) => set(value)} /></>),
});
