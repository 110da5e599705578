package dev.workboard.protocol.card;

import static dev.workboard.protocol.catalog.CommonParams.*;
import static dev.workboard.protocol.param.Signature.needing;
import static dev.workboard.protocol.param.Signature.taking;

import dev.workboard.command.card.RefreshDiagnostics;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Status;
import dev.workboard.protocol.catalog.Answer;
import dev.workboard.protocol.catalog.CommonParams;
import dev.workboard.protocol.catalog.Declarations;
import dev.workboard.protocol.catalog.Invocation;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.protocol.param.Signature;
import dev.workboard.query.board.ReadStats;
import dev.workboard.query.card.AttachmentView;
import dev.workboard.query.card.AttemptView;
import dev.workboard.query.card.CardRow;
import dev.workboard.query.card.Diagnose;
import dev.workboard.query.card.ExportCards;
import dev.workboard.query.card.FindCards;
import dev.workboard.query.card.FindFlaggedCards;
import dev.workboard.query.card.FindingView;
import dev.workboard.query.card.ReadBriefing;
import dev.workboard.query.card.ReadCard;
import dev.workboard.query.card.ReadFindings;
import dev.workboard.query.card.ReadStatuses;
import dev.workboard.query.card.ResolveCard;
import dev.workboard.query.card.ResolveId;
import dev.workboard.query.card.SearchCards;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The operations that list, search, count and diagnose cards. */
public final class ReadOperations {
    private static final Param<String> PREFIX = Params.text("prefix", ID_LIMIT, "A card's id, or the start of it.");
    static final Param<List<String>> IDS = Params.texts("ids", 10_000, ID_LIMIT, "");
    static final Param<String> TEXT =
            Params.text("text", 4000, "Words that must all occur. One that ends in * matches the start of a word.");
    static final Param<String> LABEL = Params.text("label", 40, "Only cards with this label.");
    static final Param<CardId> PART_FILTER = CommonParams.cardId("partOf", "Only the parts of this card.");
    static final Param<String> CURSOR = Params.text("cursor", 100, "The nextCursor of the page before.");
    private static final Param<Boolean> INCLUDE_ARCHIVED = Params.flag("includeArchived", "Default: false.");
    private static final Param<Boolean> REFRESH =
            Params.flag("refreshDiagnostics", "First store fresh diagnostics on the listed cards.");

    public record Runs(Card card, List<AttemptView> attempts) {}

    private ReadOperations() {}

    public static void declare(Declarations<?> all) {
        ListOperations.declare(all);

        all.read(
                        taking(
                                STATUS,
                                CardParams.AGENT_ID,
                                CardParams.TENANT,
                                PART_FILTER,
                                BOARD_FILTER,
                                LIMIT,
                                INCLUDE_ARCHIVED,
                                CURSOR,
                                REFRESH),
                        ReadOperations::rows)
                .mayWrite()
                .answering(SearchCards.Page.class)
                .tool(
                        "list",
                        "List cards as short rows, in board order. Use it to see what is waiting, running or blocked; then read a card for its details. If the answer has a nextCursor, there are more: pass it as cursor.");
        all.read(needing(ID).and(TOKEN), call -> call.ask(new ReadBriefing(call.require(ID))))
                .answering(ReadBriefing.Briefing.class)
                .tool(
                        "read",
                        "Read one card with its worker context: notes, earlier attempts, comments, proof and the results of its parents. Do this before you work on it.");
        all.read(needing(IDS), call -> call.ask("statuses", new ReadStatuses(call.require(IDS))))
                .answering(Answer.ANY.and("statuses", Status.class, Answer.Form.MAP))
                .method("cards.statuses", "`{statuses}`: the status of each card that exists, by its id.");
        all.read(needing(PREFIX), call -> call.ask("card", new ResolveCard(call.require(PREFIX))))
                .method("cards.resolve", "`{card}`: the one card whose id starts with the prefix.");
        all.read(needing(PREFIX), call -> call.ask("id", new ResolveId(call.require(PREFIX))))
                .answering(Answer.with("id", String.class))
                .method("cards.resolveId", "`{id}`: the same, deleted cards included.");
        all.read(
                        taking(
                                TEXT,
                                BOARD_FILTER,
                                STATUS,
                                CardParams.AGENT_ID,
                                LABEL,
                                PART_FILTER,
                                INCLUDE_ARCHIVED,
                                LIMIT,
                                CURSOR),
                        call -> call.ask(new SearchCards(
                                call.get(TEXT),
                                call.get(LABEL),
                                call.get(CURSOR),
                                new FindCards(
                                        call.get(BOARD_FILTER),
                                        call.get(STATUS),
                                        call.get(CardParams.AGENT_ID),
                                        null,
                                        call.get(PART_FILTER),
                                        call.get(INCLUDE_ARCHIVED, false),
                                        call.get(LIMIT, DEFAULT_LIMIT)))))
                .answering(SearchCards.Page.class)
                .method("cards.search", "`{cards, nextCursor?}`: short rows, in card order.")
                .tool(
                        "search",
                        "Find cards by words in their title, notes, labels or comments. Use it before you create a card, to see whether one exists, and to find earlier work on a subject.");
        all.read(
                        needing(ID),
                        call -> card(call)
                                .thenApply(card -> new Runs(
                                        card,
                                        AttemptView.of(card, card.records().attempts()))))
                .answering(Runs.class)
                .method("cards.runs", "`{card, attempts}`, with all its attempts.")
                .tool(
                        "runs",
                        "List all attempts at a card and how they ended. Use it to learn why earlier tries failed.");
        all.read(Signature.NONE, call -> call.queries().askInBulk(new ExportCards()))
                .answering(Answer.listing("cards", Card.class)
                        .and("attachments", AttachmentView.class, Answer.Form.LIST)
                        .and("exportedAt", Long.class))
                .method("cards.export", "`{cards, attachments, exportedAt}`, without the attachments' content.");
        all.read(taking(BOARD_FILTER), call -> call.ask(new ReadStats(call.get(BOARD_FILTER))))
                .answering(ReadStats.Stats.class)
                .method(
                        "cards.stats",
                        "`{id, total, active, archived, byStatus, byAgent, oldestReadyAgeMs?, updatedAt?}`.")
                .tool(
                        "stats",
                        "Count cards by status and by agent. Use it for a quick look at the queue without listing it.");
        all.read(Signature.NONE, call -> call.queries().askInBulk(new Diagnose(Diagnose.Source.FRESH)))
                .answering(Answer.listing("diagnostics", Diagnose.Flagged.class).and("count", Long.class))
                .method("cards.diagnostics", "`{diagnostics: [{card, diagnostics}], count}`, computed afresh.");
        all.read(
                        taking(BOARD_FILTER, ID, IDS, ListOperations.STATUSES),
                        call -> call.ask(new ReadFindings(
                                call.get(BOARD_FILTER),
                                call.get(ID),
                                call.get(ListOperations.STATUSES, List.of()),
                                call.get(IDS))))
                .answering(Answer.ANY.and("findings", FindingView.class, Answer.Form.MAP_OF_LISTS))
                .method("cards.findings", "`{findings}`: the same diagnostics by card id, without the cards.");
        all.write(Signature.NONE, ReadOperations::refresh)
                .answering(Answer.listing("diagnostics", Diagnose.Flagged.class).and("count", Long.class))
                .method(
                        "cards.diagnostics.refresh",
                        "Stores the findings on the unarchived cards and answers with them. It leaves `updatedAt` alone.");
    }

    static CompletableFuture<Card> card(Invocation call) {
        CardId id = call.require(ID);
        return call.ask(new ReadCard(id));
    }

    private static CompletableFuture<?> rows(Invocation call) {
        SearchCards query = new SearchCards(
                null,
                null,
                call.get(CURSOR),
                new FindCards(
                        call.get(BOARD_FILTER),
                        call.get(STATUS),
                        call.get(CardParams.AGENT_ID),
                        call.get(CardParams.TENANT),
                        call.get(PART_FILTER),
                        call.get(INCLUDE_ARCHIVED, false),
                        call.get(LIMIT, DEFAULT_LIMIT)));
        return !call.get(REFRESH, false)
                ? call.ask(query)
                : call.ask(query)
                        .thenCompose(page -> call.send(new RefreshDiagnostics(
                                page.cards().stream().map(CardRow::id).toList(), true)))
                        .thenCompose(refreshed -> call.ask(query));
    }

    /** Refreshes a portion of the cards at a time, so that neither the heap nor the other writers bear all of them at once. */
    private static CompletableFuture<?> refresh(Invocation call) {
        return call.queries()
                .askInBulk(new FindFlaggedCards())
                .thenCompose(portions -> {
                    CompletableFuture<Integer> written = CompletableFuture.completedFuture(0);
                    for (List<CardId> portion : portions) {
                        written = written.thenCompose(before -> call.send(new RefreshDiagnostics(portion, false))
                                .thenApply(List::size));
                    }
                    return written;
                })
                .thenCompose(written -> call.queries().askInBulk(new Diagnose(Diagnose.Source.STORED)));
    }
}
