package dev.workboard.protocol.dashboard;

import static dev.workboard.protocol.param.Signature.taking;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.access.Scope;
import dev.workboard.domain.dashboard.Content;
import dev.workboard.domain.dashboard.Widget;
import dev.workboard.protocol.catalog.CommonParams;
import dev.workboard.protocol.catalog.Operation;
import dev.workboard.protocol.param.Params;
import dev.workboard.protocol.param.Signature;
import dev.workboard.query.card.Revision;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** The one registry of what a widget can be granted. No other method can be reached from one. */
public final class WidgetPermissions {
    static final String PROMPT = "prompt";
    static final String REFRESH = "binding.refresh";
    static final String CRON = "cron.trigger";

    /**
     * Something that a widget can be granted, and the method that it calls. The protocol calls one that reads a
     * binding, and one that writes a verb.
     *
     * @param params all that a widget may pass
     */
    record Permission(String id, Scope scope, String method, Signature params, String inWords) {}

    private static final List<Permission> ALL = List.of(
            new Permission(
                    "workboard.cards.list",
                    Scope.READ,
                    "workboard.cards.list",
                    taking(CommonParams.BOARD_FILTER, Params.revision(Revision.class)),
                    "Read all cards, with their notes and comments"),
            new Permission(
                    "workboard.boards.list",
                    Scope.READ,
                    "workboard.boards.list",
                    Signature.NONE,
                    "Read the list of boards"),
            new Permission(
                    "workboard.stats",
                    Scope.READ,
                    "workboard.cards.stats",
                    taking(CommonParams.BOARD_FILTER),
                    "Read how many cards there are, by status and agent"),
            new Permission(
                    "workboard.dispatch",
                    Scope.WRITE,
                    "workboard.cards.dispatch",
                    taking(CommonParams.BOARD_FILTER),
                    "Start workers on ready cards"));

    private WidgetPermissions() {}

    /**
     * Throws unless each permission's method needs exactly the scope that the permission states. A mistake that would
     * let a widget write through a binding, or reach an admin method, thus stops the server from starting.
     */
    public static void check(Collection<Operation> methods) {
        check(ALL, methods);
    }

    static void check(List<Permission> permissions, Collection<Operation> methods) {
        for (Permission permission : permissions) {
            if (methods.stream()
                    .noneMatch(
                            method -> method.name().equals(permission.method) && method.scope() == permission.scope)) {
                throw new IllegalStateException(
                        permission.id + " must stand for a method that needs exactly " + permission.scope.wireName());
            }
        }
    }

    static Permission granted(Widget widget, Scope scope, String id) {
        requireGrant(widget, id);
        return ALL.stream()
                .filter(permission -> permission.id.equals(id) && permission.scope == scope)
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        Refusal.Reason.UNKNOWN_CAPABILITY,
                        "There is no " + (scope == Scope.READ ? "binding " : "verb ") + id + "."));
    }

    static void requireGrant(Widget widget, String id) {
        if (!widget.granted().tools().contains(id)) {
            throw new Refusal(
                    Refusal.Reason.NOT_GRANTED, "The widget " + widget.id() + " has not been granted " + id + ".");
        }
    }

    /**
     * Describes what a widget asks for to the person who must approve it, with a line for each origin and then for each
     * tool.
     */
    static List<String> inWords(Widget widget) {
        Content.App app = widget.content().app();
        return Stream.concat(
                        widget.declared().netOrigins().stream().map(origin -> "Exchange data with " + origin),
                        widget.declared().tools().stream()
                                .map(tool -> app != null
                                        ? "Call the tool " + tool + " of " + app.serverName()
                                        : inWords(tool)))
                .toList();
    }

    private static String inWords(String tool) {
        if (tool.startsWith(CRON + ":")) {
            return "Run the automation job " + tool.substring(CRON.length() + 1);
        }
        return switch (tool) {
            case PROMPT -> "Send prompts to the agent when you click in it, without asking you each time";
            case REFRESH -> "Read again what it may read";
            default ->
                ALL.stream()
                        .filter(permission -> permission.id.equals(tool))
                        .map(Permission::inWords)
                        .findFirst()
                        .orElse("Use " + tool + ", which this server does not offer");
        };
    }
}
