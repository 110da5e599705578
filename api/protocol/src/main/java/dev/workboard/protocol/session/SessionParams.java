package dev.workboard.protocol.session;

import static dev.workboard.protocol.param.Signature.needing;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.session.SessionTarget;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Values;
import dev.workboard.domain.session.SessionKey;
import dev.workboard.node.wire.Failure;
import dev.workboard.node.wire.RequestFault;
import dev.workboard.protocol.access.Caller;
import dev.workboard.protocol.catalog.Invocation;
import dev.workboard.protocol.param.Args;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.protocol.param.Signature;
import java.util.Locale;

/** How a call names a session. */
public final class SessionParams {
    private static final String FORM = "`agent:<agentId>:<rest>`, or only the rest.";
    public static final Param<String> KEY = Params.text("key", SessionKey.LIMIT, FORM);
    public static final Param<String> SESSION_KEY = Params.text("sessionKey", SessionKey.LIMIT, FORM);
    public static final Param<String> OWN_SESSION =
            SESSION_KEY.describedAs("Your session's key, if you know it. Default: your home session.");
    public static final Param<String> AGENT_ID = Params.text("agentId", 120, "").map(id -> id.toLowerCase(Locale.ROOT));
    public static final Signature ON_SESSION = needing(SESSION_KEY).and(AGENT_ID);

    private SessionParams() {}

    static String key(Args given, Param<String> key) {
        return canonical(given.require(key), given.get(AGENT_ID, "main"));
    }

    /** Returns the canonical session key, and refuses an {@code agentId} that is not the agent in that key. */
    public static String ownKey(Args given, Param<String> named) {
        String key = key(given, named);
        if (!SessionKey.agentOf(key).equals(given.get(AGENT_ID, SessionKey.agentOf(key)))) {
            throw new Refusal(
                    Refusal.Reason.CONFLICTING_PARAMETERS,
                    "The key belongs to " + SessionKey.agentOf(key) + ", which is not the agentId beside it.");
        }
        return key;
    }

    /**
     * Returns the session that a call is about. An operator may name any session. An agent key reaches only its own
     * agent's sessions, and an agent that names none gets its home session.
     */
    public static SessionTarget target(Invocation call) {
        if (!call.byAgent()) {
            return new SessionTarget(ownKey(call.args(), SESSION_KEY), false);
        }
        Caller caller = call.caller();
        String agent = caller.actor().id().toLowerCase(Locale.ROOT);
        String key =
                canonical(requireNonNullElse(Values.or(call.get(SESSION_KEY), caller.sessionKey()), "main"), agent);
        if (!caller.isOwner() && !SessionKey.agentOf(key).equals(agent)) {
            throw Failure.forbidden(
                            RequestFault.OTHER_AGENT,
                            "This key is " + agent + "'s, and cannot reach a session of " + SessionKey.agentOf(key)
                                    + ". Leave sessionKey out for your own.")
                    .rejection();
        }
        return new SessionTarget(key, true);
    }

    private static String canonical(String given, String agent) {
        String key = SessionKey.canonical(given, agent);
        if (key.length() > SessionKey.LIMIT || !key.equals(SessionKey.canonical(key))) {
            throw Refusal.invalid(
                    "A session key is agent:<agentId>:<rest>, and at most " + SessionKey.LIMIT + " characters long.");
        }
        return key;
    }
}
