import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { path } from "./site.js";
import { NATIVE, arrive, colours, difference, file, native, rows, scratch, until, visit } from "./user.js";

test("holding D rolls the ball to the right, and a tap on W changes the picture", async (t) => {
  const user = await visit(t);
  await user.isIn("rolling");
  const wireframe = await user.picture();
  assert(difference(wireframe, await user.picture()) < 0.04);
  await Promise.all([user.page.keyboard.down("w"), user.page.keyboard.up("w")]);
  assert(difference(wireframe, await user.picture()) > 0.1);
  await user.hold("d", 0.6);
  const ball = await user.last("ball");
  assert(ball.x > 0.01 && ball.vx > 0 && Math.abs(ball.z) < 1e-9, JSON.stringify(ball));
});

test("every scene opens from the gallery, and its replay plays natively bit for bit", async (t) => {
  const user = await visit(t);
  const scenes = await user.page.$$eval("[data-scene]", (cards) => cards.map((card) => card.dataset.scene));
  assert.deepEqual(scenes, native("list").trim().split("\n").map((line) => line.trim().split(" ")[0]));
  await user.press("gallery");
  await user.page.$$eval("#cards img", (pictures) =>
    Promise.all(pictures.map((picture) => Object.assign(picture, { loading: "eager" }).decode())),
  );
  for (const scene of scenes) {
    await user.page.dispatchEvent(`[data-scene=${scene}]`, "click");
    await user.isIn(scene);
    await user.page.keyboard.press("Space");
    await user.hold("ArrowRight", 0.8);
    await user.page.keyboard.press("p");
    const [replay, csv] = [await user.download("replay"), await user.text("csv")];
    assert(csv === native("simulate", "--replay", replay), scene);
  }
});

test("a replay from the native window plays here bit for bit", async (t) => {
  const [replay, keys] = [join(scratch, "native.replay"), "xdotool search --name tiltlab windowfocus --sync sleep 0.3 keydown d sleep 0.7 keyup d"];
  const game = `"$0" run labyrinth --record "$1" & until [ -s "$1" ]; do sleep 0.1; done; ${keys} keydown s sleep 2 keyup s; kill $!; wait`;
  const env = { ...process.env, HOME: scratch, XDG_CONFIG_HOME: scratch, XDG_DATA_HOME: scratch, WAYLAND_DISPLAY: "" };
  await once(spawn("xvfb-run", ["-a", "timeout", "90", "sh", "-c", game, NATIVE, replay], { env, stdio: "inherit" }), "exit");
  assert(existsSync(replay));
  const expected = native("simulate", "--replay", replay);
  assert(Math.abs(rows(expected, "ball").at(-1).x - rows(expected, "ball")[0].x) > 0.005);

  const user = await visit(t);
  await user.page.evaluate(() => {
    const notice = document.querySelector("#notice");
    window.notices = [];
    new MutationObserver(() => window.notices.push(notice.textContent)).observe(notice, { childList: true });
  });
  await user.page.setInputFiles("#picker", replay);
  await user.isTold(/has ended/);
  assert.doesNotMatch(await user.page.evaluate(() => window.notices.join()), /differs/);
  assert(expected === (await user.text("csv")));
});

test("the scene, as edited, runs and downloads, and an error is shown at its line", async (t) => {
  const user = await visit(t);
  await user.press("edit");
  const text = await user.page.inputValue("#text");
  await user.page.fill("#text", text.replace("radius = 0.12", "radus = 0.2"));
  await user.press("run");
  const line = text.split("\n").indexOf("radius = 0.12") + 1;
  assert.match(await user.page.textContent("#fault"), new RegExp(`^Line ${line}: .*\`radius\``));
  assert(await user.page.isVisible("#mark"));
  assert.equal((await user.last("ball")).y, 0.12);

  const edited = text.replace("radius = 0.12", "radius = 0.2");
  await user.page.fill("#text", edited);
  await user.page.keyboard.press("Control+Enter");
  await until(async () => !(await user.page.textContent("#fault")));
  await user.frames(2);
  assert.equal((await user.last("ball")).y, 0.2);
  assert.equal(await user.text("scene"), edited);
});

const facet = (corners) => `facet normal 0 0 1\nouter loop\n${corners.map((at) => `vertex ${at}\n`).join("")}endloop\nendfacet\n`;
const PLATE = `solid plate\n${facet(["-90 -90 0", "90 -90 0", "90 90 0"])}${facet(["-90 -90 0", "90 90 0", "-90 90 0"])}endsolid plate\n`;

test("a dropped STL opens as it does natively, and a tilt log drives it", async (t) => {
  const user = await visit(t);
  await user.drop({ "plate.stl": PLATE });
  await user.isIn("plate.stl");
  const printed = execFileSync(NATIVE, ["simulate", file("plate.stl", PLATE), "--seconds", "0"], { stdio: "pipe" });
  const expected = rows(String(printed), "ball")[0];
  assert.deepEqual(rows(await user.text("csv"), "ball")[0], expected);
  await user.drop({ "log.csv": "t;tilt_x_deg;tilt_z_deg\r\n0;0;0\r\n0,1;-0,5;0\r\n" });
  await user.isTold(/drives the board/);
  await user.wait(0.5);
  assert(Math.abs((await user.last("board")).qz - Math.sin((0.25 * Math.PI) / 180)) < 1e-9);
});

test("a scene waits for its mesh, and a bad file leaves the last scene running", async (t) => {
  const user = await visit(t);
  await user.drop({ "mine.toml": '[board]\nmesh = "meshes/plate.stl"\nscale = 0.001\nup = "z"\n[[ball]]\nradius = 0.01\n' });
  await user.isTold(/plate\.stl/);
  await user.drop({ "plate.stl": PLATE });
  await user.isIn("mine.toml");
  await user.drop({ "bad.toml": "[[ball]]\nradius = <img src=x>\n" });
  await user.isTold(/bad\.toml.*2/);
  await user.isIn("mine.toml");
});

test("best times and keys are kept", async (t) => {
  const user = await visit(t, "?scene=putt&set=ball.at=[0.2,0]&set=ball.velocity=[0.2,0,0]");
  const stored = (name) => user.page.evaluate((key) => localStorage.getItem(key), `tiltlab/${name}`);
  await user.hold("d", 0.1);
  await until(() => stored("best-times.toml"));
  assert.match(await stored("best-times.toml"), /scene = "putt"/);

  const keys = readFileSync(path("../tests/stored/keys.toml"), "utf8");
  await user.page.evaluate((text) => localStorage.setItem("tiltlab/keys.toml", text), keys);
  await user.go("");
  await user.hold("i", 0.5);
  assert((await user.last("ball")).vz < 0);
});

test("a stick tilts in proportion", async (t) => {
  const user = await visit(t, "?set=board.size=[50,50]");
  await user.page.evaluate(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    window.pad = { id: "a pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => [window.pad];
  });
  const tiltAt = async (push) => {
    await user.frames(2);
    await user.page.evaluate((axis) => (window.pad.axes = [axis, 0, 0, 0]), push);
    await user.wait(1);
    return (-2 * Math.asin((await user.last("board")).qz) * 180) / Math.PI;
  };
  const [half, full, none] = [await tiltAt(0.5), await tiltAt(1), await tiltAt(0)];
  assert(half > 6 && half < 8 && Math.abs(full - 15) < 1e-3 && Math.abs(none) < 1e-3, `${[half, full, none]}`);
});

test("a rolling ball is heard, until V mutes it", async (t) => {
  const user = await arrive(t);
  await user.page.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...when) {
      window.peak = Math.max(...this.buffer.getChannelData(0));
      start.apply(this, when);
    };
  });
  await user.go("?scene=turntable");
  await user.page.keyboard.press("h");
  await until(() => user.page.evaluate(() => window.peak > 0.01));
  await user.page.keyboard.press("v");
  await until(() => user.page.evaluate(() => window.peak < 1e-6));
  assert(colours(await user.picture()) > 200);
});
