package dev.workboard.cli.gate;

import static dev.workboard.cli.backend.Params.params;

import dev.workboard.cli.terminal.CardLine;
import dev.workboard.cli.terminal.CommandFailure;
import dev.workboard.cli.terminal.Terminal;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One card under a watch. This makes the calls about it, and prints the lines about it. */
final class FollowedCard {
    private final Watch watch;
    private final String id;
    private final String prefix;
    private final Set<String> told = new HashSet<>();

    /** {@code prefix} goes before each line, to tell the parts of a plan apart. */
    FollowedCard(Watch watch, String id, String prefix) {
        this.watch = watch;
        this.id = id;
        this.prefix = prefix;
    }

    Watch watch() {
        return watch;
    }

    String id() {
        return id;
    }

    JsonNode read(String method) {
        return call(method, params());
    }

    JsonNode call(String method, ObjectNode params) {
        return watch.backend().call("workboard." + method, params.put("id", id));
    }

    /** Returns whether the call was carried out. Somebody else may have acted first, and then following simply goes on. */
    boolean attempt(String method, ObjectNode params) {
        try {
            call(method, params);
            return true;
        } catch (CommandFailure refused) {
            tellOnce(String.valueOf(refused.getMessage()));
            return false;
        }
    }

    void tell(String text) {
        watch.terminal().print(prefix + text);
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
        text.lines().forEach(line -> watch.terminal().print("      " + line));
    }

    void ask(String subject, String question) {
        watch.prompt().ask(id + subject, prefix + question);
    }

    /** Returns the answer if there is one by now, and fails with {@code waitsFor} if nobody can give one. */
    Optional<String> answerTo(String subject, String waitsFor) {
        Optional<String> answer = watch.prompt().answerTo(id + subject);
        if (watch.temporaryServer() && watch.prompt().isUnanswerable(id + subject)) {
            throw stuck(waitsFor + " To go on at a terminal: " + watch.wayBack());
        }
        return answer;
    }

    CommandFailure stuck(String why) {
        return new CommandFailure("The card " + CardLine.shortId(id) + " is not done. " + Terminal.oneLine(why), null);
    }
}
