CREATE TABLE IF NOT EXISTS agent_sessions (
  id text PRIMARY KEY, version integer NOT NULL, user_id text, project text, parent text, reason text,
  title text NOT NULL DEFAULT '', folder text NOT NULL DEFAULT 'mini-hermes-' || gen_random_uuid(),
  created_at timestamptz NOT NULL DEFAULT now(), updated_at timestamptz NOT NULL DEFAULT now(),
  lease_token text, lease_until timestamptz NOT NULL);
CREATE INDEX IF NOT EXISTS agent_sessions_by_user ON agent_sessions (user_id);
CREATE INDEX IF NOT EXISTS agent_sessions_by_parent ON agent_sessions (parent);
CREATE TABLE IF NOT EXISTS agent_session_records (
  session_id text REFERENCES agent_sessions ON DELETE CASCADE, part integer, position integer, record text NOT NULL,
  PRIMARY KEY (session_id, part, position));
CREATE TABLE IF NOT EXISTS agent_session_files (
  session_id text REFERENCES agent_sessions ON DELETE CASCADE, path text, content bytea NOT NULL,
  PRIMARY KEY (session_id, path));
INSERT INTO agent_sessions VALUES ('refunds', '2', 'ada', '/home/user/project', NULL, NULL, 'Refund order 7. 谢谢', 'mini-hermes-8e9cab85-61f9-4448-8365-aee84f3903ba', '2027-01-01 01:17:46.006086+00', '2027-01-01 01:17:46.149556+00', NULL, '2027-01-01 01:17:56.160335+00');
INSERT INTO agent_session_records VALUES ('refunds', '0', '0', '{"type":"message","message":{"role":"user","content":"Refund order 7. 谢谢"}}');
INSERT INTO agent_session_records VALUES ('refunds', '0', '1', '{"type":"usage","usage":{"input":224,"output":12,"cached":0}}');
INSERT INTO agent_session_records VALUES ('refunds', '0', '2', '{"type":"message","message":{"role":"assistant","content":null,"source":"custom:scripted","tool_calls":[{"id":"call_1","type":"function","function":{"name":"refund","arguments":"{\"order\":7}"}}]}}');
INSERT INTO agent_session_records VALUES ('refunds', '0', '3', '{"type":"state","key":"waitingCalls","value":[{"id":"call_1","name":"refund","json":"{\"order\":7}","status":"waiting"}]}');
INSERT INTO agent_session_records VALUES ('refunds', '0', '4', '{"type":"state","key":"waitingCalls","value":[{"id":"call_1","name":"refund","json":"{\"order\":7}","status":"approved"}]}');
INSERT INTO agent_session_records VALUES ('refunds', '0', '5', '{"type":"state","key":"decided.call_1","value":true}');
INSERT INTO agent_session_records VALUES ('refunds', '0', '6', '{"type":"state","key":"waitingCalls"}');
INSERT INTO agent_session_records VALUES ('refunds', '0', '7', '{"type":"message","message":{"role":"tool","tool_call_id":"call_1","content":"Refunded order 7."}}');
INSERT INTO agent_session_records VALUES ('refunds', '0', '8', '{"type":"usage","usage":{"input":276,"output":3,"cached":224}}');
INSERT INTO agent_session_records VALUES ('refunds', '0', '9', '{"type":"message","message":{"role":"assistant","content":"Refunded.","source":"custom:scripted"}}');
INSERT INTO agent_session_records VALUES ('refunds', '0', '10', '{"type":"message","message":{"role":"user","content":"And order 8, with a receipt."}}');
INSERT INTO agent_session_records VALUES ('refunds', '0', '11', '{"type":"usage","usage":{"input":301,"output":20,"cached":276}}');
INSERT INTO agent_session_records VALUES ('refunds', '0', '12', '{"type":"message","message":{"role":"assistant","content":null,"source":"custom:scripted","tool_calls":[{"id":"call_2","type":"function","function":{"name":"refund","arguments":"{\"order\":8}"}},{"id":"call_3","type":"function","function":{"name":"receipt","arguments":"{}"}}]}}');
INSERT INTO agent_session_records VALUES ('refunds', '0', '13', '{"type":"state","key":"waitingCalls","value":[{"id":"call_2","name":"refund","json":"{\"order\":8}","status":"waiting"},{"id":"call_3","name":"receipt","json":"{}","status":"queued"}]}');
INSERT INTO agent_session_files VALUES ('refunds', 'plans/plan-1.md', '\x526566756e6420626f7468206f72646572732e0a');
