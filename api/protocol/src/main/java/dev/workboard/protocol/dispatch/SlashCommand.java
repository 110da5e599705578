package dev.workboard.protocol.dispatch;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.joining;

import dev.workboard.command.card.CardPatch;
import dev.workboard.command.card.CreateCard;
import dev.workboard.command.card.Target;
import dev.workboard.command.card.UpdateCard;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Text;
import dev.workboard.domain.access.Scope;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.node.wire.Failure;
import dev.workboard.protocol.card.CardParams;
import dev.workboard.protocol.catalog.CommonParams;
import dev.workboard.protocol.catalog.Declarations;
import dev.workboard.protocol.catalog.Invocation;
import dev.workboard.protocol.catalog.OperationGroup;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.protocol.param.Signature;
import dev.workboard.query.card.CardRow;
import dev.workboard.query.card.FindCards;
import dev.workboard.query.card.ResolveCard;
import dev.workboard.workers.dispatch.DispatchPass;
import dev.workboard.workers.dispatch.Launcher;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs the {@code /workboard} slash command, which chat bridges pass on as text. */
public final class SlashCommand implements OperationGroup {
    private static final Param<String> TEXT = Params.text("text", 4000, "Such as `/workboard list`.");
    private static final Pattern FORM =
            Pattern.compile("(?:/workboard(?:\\s+|$))?(\\S*)\\s*(.*)", Pattern.DOTALL | Pattern.CASE_INSENSITIVE);
    private static final Pattern MOVE = Pattern.compile("(\\S+)\\s+--status[\\s=]+(\\S+)");
    private static final int LISTED = 12;
    private static final String HELP = """
            /workboard list
            /workboard show <card-id>
            /workboard create <title>
            /workboard move <card-id> --status <status>
            /workboard dispatch""";

    private record Reply(String text, @Nullable Boolean isError) {}

    private final DispatchOperations dispatch;

    public SlashCommand(DispatchOperations dispatch) {
        this.dispatch = dispatch;
    }

    public static void declare(Declarations<SlashCommand> all) {
        all.read(Signature.needing(TEXT).and(CommonParams.REQUEST_ID), SlashCommand::reply)
                .withinBoards()
                .usingLink()
                .answering(Reply.class)
                .method(
                        "command",
                        "`{text, isError?}`. Runs the slash command: `list`, `show`, `help`, and with write scope `create`, `move` and `dispatch`.");
    }

    private CompletableFuture<Reply> reply(Invocation call) {
        Matcher form = FORM.matcher(call.get(TEXT, ""));
        form.matches();
        return completedFuture(form.group(2))
                .thenCompose(rest -> run(call, form.group(1).toLowerCase(Locale.ROOT), rest))
                .handle((text, thrown) -> {
                    if (thrown == null) {
                        return new Reply(text, null);
                    }
                    if (thrown.getCause() instanceof Refusal refusal) {
                        return new Reply(refusal.getMessage(), true);
                    }
                    throw Failure.of(thrown).rejection();
                });
    }

    private CompletableFuture<String> run(Invocation call, String action, String rest) {
        if (List.of("create", "move", "dispatch").contains(action)) {
            call.caller().require(Scope.WRITE);
        }
        return switch (action) {
            case "", "list" ->
                call.ask(new FindCards(null, null, null, null, null, false, LISTED))
                        .thenApply(cards -> cards.isEmpty()
                                ? "There are no cards."
                                : cards.stream().map(SlashCommand::line).collect(joining("\n")));
            case "show", "read" ->
                call.ask(new ResolveCard(required(rest, "show <card-id>"))).thenApply(SlashCommand::details);
            case "create" ->
                call.send(new CreateCard(
                                CardPatch.of(Fields.NONE
                                        .with(Field.TITLE, CardParams.TITLE.parse(required(rest, "create <title>")))
                                        .with(
                                                Field.WORKSPACE_ACCESS,
                                                call.caller().access())),
                                List.of()))
                        .thenApply(card -> "Created " + shortId(card.id()) + " " + card.title());
            case "move" -> move(call, rest);
            case "dispatch" -> dispatch.pass(call, null).thenApply(SlashCommand::summary);
            case "help" -> completedFuture(HELP);
            default -> throw Refusal.invalid("There is no action " + Text.cut(action, 40) + ". Use one of:\n" + HELP);
        };
    }

    private static CompletableFuture<String> move(Invocation call, String rest) {
        Matcher form = MOVE.matcher(rest);
        String id = required(form.matches() ? form.group(1) : "", "move <card-id> --status <status>");
        CardPatch patch = CardPatch.of(Fields.NONE).with(CommonParams.STATUS.parse(form.group(2)));
        return call.ask(new ResolveCard(id))
                .thenCompose(card -> call.send(new UpdateCard(Target.of(card.id()), patch)))
                .thenApply(card -> line(CardRow.of(card)));
    }

    private static String required(String argument, String usage) {
        if (argument.isEmpty()) {
            throw Refusal.invalid("Usage: /workboard " + usage);
        }
        return argument;
    }

    private static String line(CardRow card) {
        String agent = card.agentId();
        return "%s %-8s %-6s [%s]%s %s"
                .formatted(
                        shortId(card.id()),
                        card.status(),
                        Text.word(card.priority()),
                        card.boardId(),
                        agent == null ? "" : " @" + agent,
                        card.title())
                .replaceAll("\\R", " ");
    }

    private static String details(Card card) {
        StringJoiner lines = new StringJoiner("\n")
                .add(card.title())
                .add("id: " + card.id())
                .add("status: " + card.status())
                .add("priority: " + Text.word(card.priority()))
                .add("board: " + card.board());
        Optional.ofNullable(card.get(Field.AGENT_ID)).ifPresent(agent -> lines.add("agent: " + agent));
        Optional.ofNullable(card.session()).ifPresent(session -> lines.add("session: " + session));
        Optional.ofNullable(card.run()).ifPresent(run -> lines.add("run: " + run));
        Optional.ofNullable(card.get(Field.ARCHIVED_AT)).ifPresent(at -> lines.add("archived: yes"));
        Optional.ofNullable(card.get(Field.NOTES))
                .ifPresent(notes -> lines.add("").add(notes));
        return lines.toString();
    }

    private static String summary(DispatchPass.Report report) {
        List<Launcher.Started> started = requireNonNull(report.started());
        List<DispatchPass.StartFailure> failures = requireNonNull(report.startFailures());
        StringJoiner lines = new StringJoiner("\n")
                .add("dispatch: started=%s failures=%s promoted=%s blocked=%s"
                        .formatted(
                                started.size(),
                                failures.size(),
                                report.data().promoted().size(),
                                report.data().blocked().size()));
        started.forEach(run -> lines.add("started " + shortId(run.cardId()) + " run=" + run.runId()));
        failures.forEach(failure -> lines.add("failed " + shortId(failure.cardId()) + " " + failure.error()));
        return lines.toString();
    }

    private static String shortId(CardId id) {
        return id.value().substring(0, Math.min(8, id.value().length()));
    }
}
