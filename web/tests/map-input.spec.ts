import { example, GRID, MapTab, written } from "./map-support";
import { expect, PAGE, skerries, test } from "./support";

/** The command's message, without its advice on `--help`. */
function refusal(folder: string, ...words: string[]): string {
  return skerries(words, { cwd: folder }).err.split("\n")[0].replace("error: ", "");
}

test("files dropped on the other tab open, and their names are only text", async ({ page }) => {
  await page.goto(PAGE);
  await expect(page.getByRole("heading", { name: "Skerries" })).toBeVisible();
  const dataTransfer = await page.evaluateHandle((grid) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([grid], "<i>a.txt"));
    return transfer;
  }, GRID);
  await page.dispatchEvent("footer", "drop", { dataTransfer });
  const tab = new MapTab(page);
  await expect(tab.card("Answer")).toContainText("4 rows by 6 columns");
  await expect(tab.card("Files")).toContainText("<i>a.txt");
  await tab.button("Remove <i>a.txt").click();
  await expect(tab.button("Open the Korea example")).toBeVisible();
});

test("a sidecar may come before its map", async ({ page, folder }) => {
  const tab = await MapTab.opened(page, written(folder, "a.prj", "EPSG:5070"));
  await expect(tab.card("Files")).toContainText("none of these is a map");
  const header = "ncols 6\nnrows 4\nxllcorner 0\nyllcorner 0\ncellsize 30\n";
  await tab.choose("Add files…", written(folder, "a.asc", header + GRID));
  await tab.agrees(folder, "EPSG:5070");
});

test("bad input gets the command's message beside it, and loses nothing", async ({ page, folder }) => {
  const tab = await MapTab.opened(page, written(folder, "grid.txt", GRID));
  await tab.button("Islands").click();
  await tab.agrees(folder, "skerries islands");
  await tab.field("Land values").fill("forest");
  const message = refusal(folder, "islands", "grid.txt", "--land", "forest");
  // The command names the option as `'--land <VALUES>'`, and the page as `land`.
  await expect(tab.card("Land").getByRole("alert")).toContainText(message.slice(message.indexOf(": ")));
  await expect(tab.card("Map")).toContainText("Earlier answer");
  await expect(tab.card("Downloads")).toBeHidden();

  await tab.choose("Open a map…", written(folder, "ragged.txt", "1 0 1\n1 0\n1 1 1 1\n"));
  await expect(tab.card("Files").getByRole("alert")).toContainText(refusal(folder, "info", "ragged.txt"));
  await expect(tab.map).toBeHidden();
  await tab.field("grid.txt").check();
  await expect(tab.field("Land values")).toHaveValue("forest");
});

test("an option that stops the file being read can be mended", async ({ page, folder }) => {
  const tab = await MapTab.opened(page, example(folder, "cover.tif"));
  await page.getByText("More options").click();
  await tab.field("--band").fill("7");
  await expect(page.getByRole("alert")).toContainText(refusal(folder, "info", "cover.tif", "--band", "7"));
  await tab.button("Clear all").click();
  await tab.agrees(folder, "skerries info");
});

test("a volume is refused, and one of its planes is offered", async ({ page, folder }) => {
  const tab = await MapTab.opened(page, example(folder, "rock.tif"));
  await expect(page.getByRole("alert")).toContainText("the page does not open volumes");
  await tab.field("--plane").fill("7");
  await tab.agrees(folder, "--plane 7");
});

test("a map that is too large is refused, and the page goes on", async ({ page, folder }) => {
  const tab = await MapTab.opened(page, example(folder, "world.tif"));
  await expect(tab.card("Files").getByRole("alert")).toContainText(/memory|large/);
  await tab.choose("Open a map…", written(folder, "grid.txt", GRID));
  await tab.agrees(folder, "grid.txt");
});

test("work can be cancelled, and run again", async ({ page, folder }) => {
  const tab = await MapTab.opened(page, written(folder, "grid.txt", GRID));
  await tab.reaches("done");
  // Work whose engine never hears of it lasts until it is cancelled.
  const restore = await page.evaluateHandle(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = () => {};
    return () => Object.assign(Worker.prototype, { postMessage: post });
  });
  await tab.card("Downloads").getByRole("button").first().click();
  await tab.button("Cancel").click();
  await expect(tab.button("Cancel")).toBeHidden();
  await tab.button("Distance").click();
  await tab.button("Cancel").click();
  await tab.reaches("cancelled");
  await restore.evaluate((undo) => void undo());
  await tab.button("Run again").click();
  await tab.agrees(folder, "skerries distance");
});

test("each map keeps its own options", async ({ page, folder }) => {
  const tab = await MapTab.opened(page, written(folder, "first.txt", "1 2 3\n"));
  await tab.button("Islands").click();
  await tab.button("Only 2 is land").click();
  await tab.agrees(folder, "--land 2");
  await tab.choose("Open a map…", written(folder, "second.txt", "1 2 0 3\n"));
  await tab.agrees(folder, "2 islands");
  await expect(tab.field("Land values")).toHaveValue("");
});
