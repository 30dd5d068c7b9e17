/**
 * Turns the agent's events into OpenTelemetry spans: `createAgent({ onEvent: tracing() })`.
 *
 * The names follow the conventions for generative AI. Those are still in development, and their package has deprecated
 * its constants, so we write the names as strings.
 */
import type { AgentEvent, Usage } from "@mini-hermes/five-module";
import { type Attributes, context, type Span, SpanKind, SpanStatusCode, type Tracer, trace } from "@opentelemetry/api";

export interface TracingOptions {
  /** Default: a tracer from the global provider, which your OpenTelemetry SDK registers. */
  tracer?: Tracer;
  /** Also record what the user, the model and the tools wrote. This may be personal data. Default: false. */
  recordContent?: boolean;
}

type Listener = (event: AgentEvent) => void;

/** Call this once for each agent, since it keeps that agent's open spans. */
export function tracing({ tracer = trace.getTracer("mini-hermes"), recordContent }: TracingOptions = {}): Listener {
  return listenToAgent({ tracer, recordContent });
}

/** `parent` is given for a child agent. Any other turn belongs to the span that is active, such as an HTTP request's. */
function listenToAgent(options: TracingOptions & { tracer: Tracer }, parent?: Span): Listener {
  let sessionId: string | undefined;
  // It is kept after it ends, because a background call, such as memory's, belongs to the turn that it follows.
  let turn: Span | undefined;
  const modelCalls = new Map<string, Span>();
  const toolCalls = new Map<string, Span>();
  const children = new Map<string, Listener>();

  return (event) => {
    switch (event.type) {
      case "open":
        sessionId = event.sessionId;
        break;

      case "turn_start":
        turn = start("invoke_agent", "", parent, content({ "gen_ai.input.messages": messages("user", event.input) }));
        break;
      case "turn_end":
        turn?.setAttributes({ ...tokens(event.usage), "mini_hermes.stop_reason": event.stopReason });
        turn?.setAttributes(content({ "gen_ai.output.messages": messages("assistant", event.text) }));
        end(turn, event.errorKind, event.error);
        break;

      case "model_start": {
        const model = { "gen_ai.provider.name": event.provider, "gen_ai.request.model": event.model };
        modelCalls.set(event.id, start("chat", event.model, turn, model));
        break;
      }
      case "model_end":
        if (event.usage) modelCalls.get(event.id)?.setAttributes(tokens(event.usage));
        end(modelCalls.get(event.id), event.errorKind, event.error);
        modelCalls.delete(event.id);
        break;

      case "tool_start": {
        const call = { "gen_ai.tool.name": event.name, "gen_ai.tool.call.id": event.id };
        const args = content({ "gen_ai.tool.call.arguments": JSON.stringify(event.args) });
        toolCalls.set(event.id, start("execute_tool", event.name, turn, { ...call, ...args }));
        break;
      }
      case "tool_end": {
        const span = toolCalls.get(event.id);
        span?.setAttribute("mini_hermes.outcome", event.outcome);
        span?.setAttributes(content({ "gen_ai.tool.call.result": event.text }));
        const isFailure = event.outcome === "error" || event.outcome === "denied";
        end(span, isFailure ? event.outcome : undefined, event.text);
        toolCalls.delete(event.id);
        break;
      }

      case "child":
        childListener(event.id)(event.event);
        if (event.event.type === "turn_end") children.delete(event.id);
        break;
    }
  };

  /** A child's events do not name the call that started it, so its parent is a tool only if no other is running. */
  function childListener(id: string): Listener {
    const [onlyTool] = toolCalls.size === 1 ? toolCalls.values() : [];
    const listener = children.get(id) ?? listenToAgent(options, onlyTool ?? turn);
    children.set(id, listener);
    return listener;
  }

  function start(operation: string, subject: string, under: Span | undefined, more: Attributes): Span {
    const kind = operation === "chat" ? SpanKind.CLIENT : SpanKind.INTERNAL;
    const attributes = { "gen_ai.operation.name": operation, "gen_ai.conversation.id": sessionId, ...more };
    const within = under ? trace.setSpan(context.active(), under) : context.active();
    return options.tracer.startSpan(`${operation} ${subject}`.trim(), { kind, attributes }, within);
  }

  function end(span: Span | undefined, errorKind?: string, message?: string): void {
    if (errorKind) {
      span?.setAttribute("error.type", errorKind);
      // An error's message may quote what was sent, so it counts as content.
      span?.setStatus({ code: SpanStatusCode.ERROR, message: options.recordContent ? message : undefined });
    }
    span?.end();
  }

  function content(attributes: Attributes): Attributes {
    return options.recordContent ? attributes : {};
  }
}

function tokens({ input, output, cached }: Usage): Attributes {
  return {
    "gen_ai.usage.input_tokens": input,
    "gen_ai.usage.output_tokens": output,
    "gen_ai.usage.cache_read.input_tokens": cached,
  };
}

function messages(role: string, text: string): string {
  return JSON.stringify([{ role, parts: [{ type: "text", content: text }] }]);
}
