import { tour } from "./tour";
import {
  FORK,
  FORK_CSV,
  HELPMATE,
  analyse,
  button,
  download,
  expect,
  field,
  problem,
  region,
  rows,
  test,
  visit,
} from "./support";

const MARKUP = `<img src=x onerror=alert(1)><b id="forged">Roe</b>`;

test("markup in names and comments stays text on every page, sheet and export", async ({
  page,
  server,
}) => {
  await tour(page, server, MARKUP, async (screen) => {
    for (const frame of page.frames())
      await expect(frame.locator("img[src=x], #forged"), screen).toHaveCount(0);
  });
  await page.goto(`/library?${new URLSearchParams({ collection: MARKUP })}`);
  await button(page, "Make a sheet").click();
  const sheet = await download(page, button(page, "Download HTML"));
  expect([sheet.includes("&lt;img src=x"), sheet.includes("<img src=x")]).toEqual([true, false]);
  await button(page, "Close").click();

  server.add(MARKUP, problem(HELPMATE, "h#2", "", "=HYPERLINK(1)"));
  await page.reload();
  await button(page, "Export").click();
  expect(await download(page, button(page, "Download"))).toContain(
    `[Author "${MARKUP.replaceAll('"', '\\"')}"]`,
  );
  await field(page, "Format").selectOption("csv");
  expect(await download(page, button(page, "Download"))).toContain(",'=HYPERLINK(1),");
});

test("with a token, the library is locked until it is given, and analysis is not", async ({
  page,
  server,
}) => {
  server.add("own", FORK_CSV);
  await server.restart("SIGKILL", "--token", "sesame");
  await page.goto("/");
  await analyse(page, FORK);
  await expect(region(page, "Answer")).toBeVisible();
  await visit(page, "Library");
  await field(page, "Token").fill("barley");
  await button(page, "Unlock").click();
  await expect(page.getByRole("alert")).toHaveText("That token is not this server’s.");
  await field(page, "Token").fill("sesame");
  await button(page, "Unlock").click();
  await expect(rows(page)).toHaveCount(1);
});
