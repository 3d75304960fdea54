// A grid that draws only the rows in sight.
import { AllCommunityModule, createGrid, ModuleRegistry } from "ag-grid-community";
import { place, show } from "./page.js";

ModuleRegistry.registerModules([AllCommunityModule]);

function grid(first) {
  let opened = "";
  const cellRenderer = ({ data }) => Object.assign(document.createElement("button"), { type: "button", textContent: "View", onclick: () => (opened = data.reference) });
  place.style.cssText = "height:320px;width:700px";
  createGrid(place, {
    rowData: Array.from({ length: 150 }, (_, row) => ({ reference: `PAY-${1001 + row}`, amount: 10 + row })),
    columnDefs: [{ field: "reference", ...first }, { field: "amount" }, { headerName: "Action", cellRenderer }],
  });
  return () => opened;
}

show({ "ag-grid": () => grid({}), "ag-grid-pinned": () => grid({ pinned: "left" }) });
