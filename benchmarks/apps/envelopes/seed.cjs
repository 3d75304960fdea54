// The three months before the present one, and its first day. All of it is entered after the empty budget has been
// uploaded, so that it is in the server's log of changes, which views.sql reads.
const api = require("@actual-app/api");

const serverURL = `http://127.0.0.1:${process.env.ACTUAL_PORT}`;
const password = process.env.PASSWORD;
const ACCOUNTS = { "Joint Checking": 2840.15, "Rainy Day Savings": 6200, "Visa Card": -312.4, Wallet: 140 };
const BUDGET = {
  Bills: { Rent: 1350, Electricity: 110, Water: 45, Internet: 55, Phones: 70, Subscriptions: 35 },
  Everyday: { Groceries: 560, "Eating Out": 140, Fuel: 130, Household: 90, Health: 60 },
  Family: { Childcare: 420, Clothing: 80, Pets: 75, Gifts: 60 },
  "Saving Up": { Vacation: 250, "Car Repairs": 100 },
};
// Day, account, payee, category, the amount paid in each month from the earliest (0 for none), and a note.
const SPENDING = [
  [1, "Joint Checking", "Linden Property", "Rent", [1350, 1350, 1350, 1350]],
  [1, "Visa Card", "Greenway Market", "Groceries", [118.42, 131.07, 109.86, 64.21]],
  [3, "Joint Checking", "Little Acorns Daycare", "Childcare", [420, 420, 420]],
  [4, "Visa Card", "Ridge Fuel", "Fuel", [52.1, 48.75, 55.3]],
  [5, "Visa Card", "Streamly", "Subscriptions", [15.99, 15.99, 15.99]],
  [6, "Visa Card", "Luigi's Trattoria", "Eating Out", [58.5, 0, 72.4]],
  [7, "Joint Checking", "Northfield Power", "Electricity", [88.14, 97.62, 121.35]],
  [8, "Visa Card", "Greenway Market", "Groceries", [124.9, 98.33, 142.18]],
  [9, "Visa Card", "Oakhill Vets", "Pets", [0, 137.8, 0], "Biscuit's shots"],
  [10, "Joint Checking", "Fibrenet", "Internet", [55, 55, 55]],
  [11, "Visa Card", "Hartley Hardware", "Household", [23.75, 41.2, 0]],
  [12, "Joint Checking", "Tello Mobile", "Phones", [68.5, 68.5, 68.5]],
  [13, "Wallet", "Corner Bakery", "Eating Out", [9.6, 12.4, 8.75]],
  [14, "Visa Card", "Elm Street Pharmacy", "Health", [18.29, 0, 32.64]],
  [15, "Joint Checking", "Costwise Wholesale", "Groceries", [156.77, 171.25, 148.6]],
  [16, "Visa Card", "Paws & Claws", "Pets", [34.99, 34.99, 38.49], "Dog food"],
  [17, "Visa Card", "Maple Department Store", "Clothing", [64, 0, 96]],
  [18, "Joint Checking", "City Water", "Water", [41.8, 43.15, 40.9]],
  [19, "Visa Card", "Ridge Fuel", "Fuel", [49.95, 57.2, 51.45]],
  [20, "Visa Card", "Golden Wok", "Eating Out", [36.2, 44.85, 39.1]],
  [21, "Joint Checking", "Dunn's Garage", "Car Repairs", [0, 184.5, 0], "Front brake pads"],
  [22, "Visa Card", "Greenway Market", "Groceries", [112.05, 127.48, 133.72]],
  [23, "Visa Card", "Page One Books", "Gifts", [22, 0, 47.95]],
  [24, "Visa Card", "Hartley Hardware", "Household", [0, 0, 27.35], "Light bulbs"],
  [24, "Visa Card", "Hartley Hardware", "Household", [0, 0, 27.35], "Light bulbs"],
  [26, "Visa Card", "SQ *BLUE HERON 0419", null, [0, 0, 31.8]],
  [27, "Visa Card", "Luigi's Trattoria", "Eating Out", [0, 61.3, 43.65]],
  [25, "Joint Checking", "Brightwell School District", "Salary", [-2310, -2310, -2310]],
  [1, "Joint Checking", "Calder Engineering", "Salary", [-1985, -1985, -1985, -1985]],
];
const TRANSFERS = [
  [2, "Rainy Day Savings", [200, 200, 200]],
  [28, "Visa Card", [900, 850, 800]],
];
// Name, payee, account, amount and day of the month. Each is next due in the coming month.
const SCHEDULES = [
  ["Rent", "Linden Property", "Joint Checking", 1350, 1],
  ["Broadband", "Fibrenet", "Joint Checking", 55, 10],
  ["Family phone plan", "Tello Mobile", "Joint Checking", 68.5, 12],
  ["TV streaming", "Streamly", "Visa Card", 15.99, 5],
];

const cents = (amount) => Math.round(amount * 100);

function date(month, day) {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth() - 3 + month, day)).toISOString().slice(0, 10);
}

async function main() {
  await fetch(`${serverURL}/account/bootstrap`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ password }),
  });
  await api.init({ dataDir: "client", serverURL, password });
  await api.runImport("Byron Family", async () => {});
  await api.downloadBudget((await api.getBudgets()).find((budget) => budget.groupId).groupId);

  const accounts = {};
  const categories = {};
  const payees = {};
  const income = (await api.getCategoryGroups()).find((group) => group.is_income);
  categories.Salary = await api.createCategory({ name: "Salary", group_id: income.id, is_income: true });
  for (const [name, amounts] of Object.entries(BUDGET)) {
    const group_id = await api.createCategoryGroup({ name });
    for (const [name, amount] of Object.entries(amounts).reverse()) {
      categories[name] = await api.createCategory({ name, group_id });
      for (const month of [0, 1, 2, 3]) {
        await api.setBudgetAmount(date(month, 1).slice(0, 7), categories[name], cents(amount));
      }
    }
  }
  const starting = income.categories.find((category) => category.name === "Starting Balances").id;
  const opening = await api.createPayee({ name: "Starting Balance" });
  for (const [name, balance] of Object.entries(ACCOUNTS)) {
    accounts[name] = await api.createAccount({ name });
    await api.addTransactions(accounts[name], [
      { date: date(0, 1), payee: opening, category: starting, amount: cents(balance), cleared: true },
    ]);
  }
  for (const [day, account, name, category, amounts, notes] of SPENDING) {
    const payee = (payees[name] ??= await api.createPayee({ name }));
    const common = { payee, category: categories[category], notes, cleared: true };
    const entries = amounts.map((amount, month) => ({ ...common, date: date(month, day), amount: -cents(amount) }));
    await api.addTransactions(accounts[account], entries.filter((entry) => entry.amount));
  }
  for (const [day, account, amounts] of TRANSFERS) {
    const payee = (await api.getPayees()).find((each) => each.transfer_acct === accounts[account]).id;
    const entries = amounts.map((amount, month) => ({ payee, date: date(month, day), amount: -cents(amount) }));
    await api.addTransactions(accounts["Joint Checking"], entries, { runTransfers: true });
  }
  for (const [name, payee, account, amount, day] of SCHEDULES) {
    await api.createSchedule({
      name,
      payee: payees[payee],
      account: accounts[account],
      amount: -cents(amount),
      amountOp: "is",
      date: { frequency: "monthly", interval: 1, start: date(4, day), endMode: "never" },
    });
  }
  // The work above never yields to the event loop, which has yet to notice that the idle connection was closed.
  await new Promise((resolve) => setTimeout(resolve, 200));
  await api.sync();
  await api.shutdown();
}

main();
