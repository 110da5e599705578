package dev.workboard.command.session;

import dev.workboard.command.Call;
import dev.workboard.domain.Refusal;

/**
 * The session whose dashboard or inbox a command works on.
 *
 * @param registers whether an unknown session is registered, as it is for an agent's tools, or refused
 */
public record SessionTarget(String sessionKey, boolean registers) {
    public void require(Call call) {
        if (call.sessions().find(sessionKey).isEmpty()) {
            if (!registers) {
                throw new Refusal(
                        Refusal.Reason.SESSION_NOT_FOUND,
                        "There is no session " + sessionKey + ". Create it first, with sessions.create.");
            }
            SessionFacts.labelled(sessionKey, null).store(call);
        }
    }
}
