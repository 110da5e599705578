package dev.workboard.cli.gate;

import static dev.workboard.client.Rpc.params;

import dev.workboard.client.CommandFailure;
import dev.workboard.client.Rpc;
import dev.workboard.client.follow.CardFollower;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/** One card that is followed. This makes the calls about it, and prints the lines about it. */
final class FollowedCard {
    private final FollowContext context;
    private final String id;
    private final String prefix;
    private final Set<String> told = new HashSet<>();

    /** {@code prefix} goes before each line, to tell the parts of a plan apart. */
    FollowedCard(FollowContext context, String id, String prefix) {
        this.context = context;
        this.id = id;
        this.prefix = prefix;
    }

    FollowContext context() {
        return context;
    }

    <T> T read(Rpc<T> rpc, ObjectNode params) {
        return context.backend().read(rpc, params.put("id", id));
    }

    /** Returns whether the call was carried out. Somebody else may have acted first, and then following simply goes on. */
    boolean attempt(Rpc<?> rpc, ObjectNode params) {
        try {
            context.backend().call(rpc, params.put("id", id));
            return true;
        } catch (CommandFailure refused) {
            tellOnce(String.valueOf(refused.getMessage()));
            return false;
        }
    }

    void tell(String text) {
        context.terminal().print(prefix + text);
    }

    void tellOnce(String text) {
        tellOnce(text, text);
    }

    void tellOnce(String key, String text) {
        if (told.add(key)) {
            tell(text);
        }
    }

    /** Prints somebody's own words indented, so that they cannot pass for Workboard's. */
    void quote(String text) {
        text.lines().forEach(line -> context.terminal().print("      " + line));
    }

    void ask(String subject, String question) {
        context.prompt().ask(id + subject, prefix + question);
    }

    /** Returns the answer if there is one by now, and fails with {@code waitsFor} if nobody can give one. */
    Optional<String> answerTo(String subject, String waitsFor) {
        Optional<String> answer = context.prompt().answerTo(id + subject);
        if (context.temporaryServer() && context.prompt().isUnanswerable(id + subject)) {
            throw stuck(waitsFor + " To go on at a terminal: " + context.wayBack());
        }
        return answer;
    }

    CommandFailure stuck(String why) {
        return CardFollower.stuck(id, why);
    }
}
