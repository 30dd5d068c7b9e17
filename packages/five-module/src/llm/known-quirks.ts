/** A quirk is a way in which a server differs from the standard. The first that a refusal newly shows is learned. */
export const QUIRKS = {
  needsReasoning: /reasoning_content.{0,60}(passed back|missing|required)|(missing|required).{0,40}reasoning_content/i,
  refusesReasoning:
    /^(?!.*(passed back|reasoning_content.{0,20}(missing|required))).*(reasoning_(content|details)|messages\b.*\breasoning\b)/is,
  refusesStreamOptions: /stream_options|include_usage/,
  refusesCacheControl: /cache_control/,
  refusesReasoningSummary: /reasoning.summar/i,
  refusesThinkingOptions:
    /(thinking|reasoning|encrypted content)\b.*(mandatory|cannot be disabled|not (supported|permitted))|unsupported.*(thinking|reasoning\.)|enable_thinking|'adaptive'/i,
  refusesUserAfterTool:
    /^(?=.*\b(user|assistant)\b).*\b(after|follow\w*)\b.{0,40}\btool\b|\btool\b.{0,40}followed by/is,
  mustAlternate: /alternat(e|ing)|(successive|consecutive|adjacent)\W+(user|messages)|user\W+after role\W+user/i,
  refusesTextWithCalls: /content.{0,20}tool_calls.{0,30}not both|both.{0,10}content.{0,10}tool_calls/i,
  refusesSystemRole:
    /(system (role|message|prompt)s?|developer instruction).{0,20}not (supported|allowed|enabled)|role.{0,30}not support.{0,5}system/i,
  refusesEmptyContent:
    /content\b.{0,50}(null|empty|required|missing|(be|valid) (a )?string)|(null|empty|missing).{0,30}content\b/i,
  needsToolName: /(tool|function.response).{0,40}\bname\b.{0,30}(required|empty|missing)|missing.{0,30}\bname\b/i,
  needsShortCallIds: /(call|tool_use).?id.{0,80}(length|too long|pattern|must be a-z)|tool_calls\W+\d+\W+id\b/i,
};
export type Quirk = keyof typeof QUIRKS;
