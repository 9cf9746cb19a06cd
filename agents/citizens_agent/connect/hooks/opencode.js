// The Citizen's Agent in OpenCode. It hands each event to the hook, in the shape that Claude Code gives it.
// Written by `citizens-agent hook opencode --install`, and removed by `--uninstall`.

import { spawn } from "node:child_process";
import { resolve } from "node:path";

const SETTINGS = {};

function run(event) {
  return new Promise((done) => {
    const hook = spawn(SETTINGS.command, { shell: true, stdio: ["pipe", "pipe", "pipe"] });
    const printed = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"]) {
      hook[name].setEncoding("utf8").on("data", (text) => {
        printed[name] += text;
      });
    }
    hook.on("error", (error) => done({ systemMessage: `citizens-agent: ${error.message}` }));
    hook.on("close", (status) => {
      try {
        done(status ? { systemMessage: printed.stderr } : JSON.parse(printed.stdout || "{}"));
      } catch {
        done({ systemMessage: printed.stdout });
      }
    });
    hook.stdin.on("error", () => {}).end(JSON.stringify(event));
  });
}

export async function CitizensAgent({ client, directory }) {
  const sessions = new Set();
  let ending = Promise.resolve();

  const ask = async (question, id) => (await client.session[question]({ path: { id } })).data;

  async function rootOf(id) {
    const parent = (await ask("get", id))?.parentID;
    return parent ? rootOf(parent) : id;
  }

  async function messagesOf(id) {
    const children = await Promise.all((await ask("children", id)).map((child) => messagesOf(child.id)));
    return [...(await ask("messages", id)), ...children.flat()];
  }

  async function send(name, session, fields) {
    sessions.add(session);
    const reply = await run({ hook_event_name: name, session_id: session, cwd: directory, ...fields });
    if (reply.systemMessage) {
      const body = { message: reply.systemMessage, variant: "warning", duration: 30_000 };
      await client.tui.showToast({ body }).catch(() => {});
    }
    return reply;
  }

  async function sendCall(name, { tool, sessionID, callID }, args, fields = {}) {
    if (!new RegExp(SETTINGS.matcher).test(tool)) return {};
    const cwd = resolve(directory, args?.workdir ?? "");
    const call = { cwd, tool_name: tool, tool_input: args, tool_use_id: callID, ...fields };
    return send(name, await rootOf(sessionID), call);
  }

  async function endTurn(id) {
    if ((await rootOf(id)) !== id) return;
    const messages = (await messagesOf(id)).sort((a, b) => a.info.time.created - b.info.time.created);
    await send("Stop", id, { transcript: { info: { id, directory }, messages } });
  }

  return {
    "tool.execute.before": async (call, { args }) => {
      await sendCall("PreToolUse", call, args);
    },
    "tool.execute.after": async (call, result) => {
      const failed = "exit" in (result.metadata ?? {}) && result.metadata.exit !== 0;
      const response = call.tool === "bash" ? { stdout: result.output } : (result.output ?? result);
      const name = failed ? "PostToolUseFailure" : "PostToolUse";
      const reply = await sendCall(name, call, call.args, { tool_response: response });
      const remark = reply.hookSpecificOutput?.additionalContext;
      if (remark) result.output += `\n\n${remark}`;
    },
    event: async ({ event }) => {
      if (event.type !== "session.idle") return;
      const end = () => endTurn(event.properties.sessionID);
      ending = ending.then(end, end);
      await ending;
    },
    dispose: async () => {
      await ending.catch(() => {});
      for (const session of sessions) await send("SessionEnd", session, {});
    },
  };
}
