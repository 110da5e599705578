package dev.workboard.cli.agent;

import static dev.workboard.client.Rpc.params;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.PlainText;
import dev.workboard.client.Rpcs;
import dev.workboard.query.inbox.InboxItem;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "List all that only a person can free, each with how.")
public final class InboxCommand extends ClientCommand {
    @Option(names = "--board", paramLabel = "ID", description = "Only this board's cards.")
    @Nullable
    String board;

    @Option(names = "--limit", paramLabel = "N", description = "Default: 100.")
    @Nullable
    Integer limit;

    @Override
    protected void run(Backend backend) {
        print(backend.call(Rpcs.INBOX, params().put("boardId", board).put("limit", limit)), inbox -> {
            inbox.items().forEach(this::printItem);
            long more = inbox.total() - inbox.items().size();
            if (more > 0) {
                terminal.report(more + " more are waiting. Raise --limit to see them.");
            } else if (inbox.items().isEmpty()) {
                terminal.print("Nothing waits for you.");
            }
        });
    }

    private void printItem(InboxItem item) {
        terminal.print(PlainText.oneLine("%-8s  %s%s"
                .formatted(
                        PlainText.word(item.kind()),
                        item.cardId() == null
                                ? ""
                                : PlainText.shortId(item.cardId().value()) + "  ",
                        item.title())));
        requireNonNullElse(item.detail(), "")
                .lines()
                .forEach(line -> terminal.print("          " + PlainText.oneLine(line)));
        if (item.waiting() != null) {
            terminal.print("          Waiting: "
                    + item.waiting().stream()
                            .map(id -> PlainText.shortId(id.value()))
                            .collect(joining(", ")));
        }
        if (item.question() != null) {
            item.question().options().forEach(option -> terminal.print("          - " + PlainText.oneLine(option)));
        }
        terminal.print("          > " + PlainText.oneLine(remedyOf(item)));
    }

    private static String remedyOf(InboxItem item) {
        String card =
                item.cardId() == null ? "" : PlainText.shortId(item.cardId().value());
        return switch (item.action()) {
            case ANSWER -> "workboard answer " + card + " TEXT";
            case REVIEW, APPROVE_PLAN -> "workboard follow " + card;
            case OPEN_PULL_REQUEST -> "Open " + item.url();
            case PROMOTE -> "workboard promote " + card;
            case RECHECK -> "Mend that, or: workboard recheck " + card;
            case RESUME_AGENT -> "workboard resume " + item.agentId();
            case RAISE_BUDGET ->
                "workboard call boards.upsert '{\"id\": \"" + item.boardId()
                        + "\", \"policy\": {\"budget\": {\"cardUsd\": DOLLARS}}}'";
            case REASSIGN -> "workboard assign " + card + " AGENT";
            case RESTORE_PARENT ->
                "workboard archive --restore " + PlainText.shortId(String.valueOf(item.otherCardId()));
            case EDIT_CARD -> "workboard edit " + card;
            case EDIT_POLICY ->
                "workboard call boards.upsert '{\"id\": \"" + item.boardId()
                        + "\", \"policy\": {\"repository\": \"NAME\"}}'";
            case EDIT_SETTINGS -> "workboard doctor";
            case FINISH_CARD -> card.isEmpty() ? "workboard schedules" : "workboard move " + card + " done";
            case DECIDE_GRANT -> "Open its dashboard in the web page.";
        };
    }
}
