package dev.workboard.protocol.card;

import static dev.workboard.command.card.ClaimScope.Rule.HOLDER_WHILE_LIVE;
import static dev.workboard.command.card.ClaimScope.Rule.OWNER_OR_TOKEN;
import static dev.workboard.protocol.card.CardParams.*;
import static dev.workboard.protocol.catalog.CommonParams.ARCHIVED;
import static dev.workboard.protocol.catalog.CommonParams.EXPECTED_UPDATED_AT;
import static dev.workboard.protocol.catalog.CommonParams.ID;
import static dev.workboard.protocol.catalog.CommonParams.STATUS;
import static dev.workboard.protocol.param.Signature.needing;

import dev.workboard.command.card.ArchiveCard;
import dev.workboard.command.card.Bulk;
import dev.workboard.command.card.CaptureSession;
import dev.workboard.command.card.CardPatch;
import dev.workboard.command.card.ChooseDecomposition;
import dev.workboard.command.card.CreateCard;
import dev.workboard.command.card.DecomposeCard;
import dev.workboard.command.card.DeleteCard;
import dev.workboard.command.card.LinkDependency;
import dev.workboard.command.card.SpecifyCard;
import dev.workboard.command.card.SplitCard;
import dev.workboard.command.card.Target;
import dev.workboard.command.card.UnlinkDependency;
import dev.workboard.command.card.UpdateCard;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.protocol.catalog.Answer;
import dev.workboard.protocol.catalog.CommonParams;
import dev.workboard.protocol.catalog.Declarations;
import dev.workboard.protocol.catalog.Invocation;
import dev.workboard.protocol.gate.AcceptanceParams;
import dev.workboard.protocol.param.Args;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.protocol.param.Signature;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The operations that create, change, link, archive and delete cards. */
public final class PlanOperations {
    private static final int BULK_LIMIT = 10_000;

    private static final List<Param<?>> FIELDS = CardParams.all();
    private static final List<Param<?>> TOOL_FIELDS = List.of(
            TITLE,
            NOTES,
            AGENT_ID,
            PRIORITY,
            LABELS,
            BOARD_ID,
            TENANT,
            SKILLS,
            WORKSPACE,
            MAX_RUNTIME_SECONDS,
            MAX_RETRIES);
    private static final Param<Args> PATCH = Params.looseObject(
            "patch", Signature.NONE.and(FIELDS), "The fields to change. Without it, the params are the patch.");
    private static final Param<List<CardId>> PARENTS =
            CommonParams.cardIds("parents", "Up to 20 cards that must be done before this one starts.");
    private static final Param<List<String>> IDS =
            Params.arrayOnly(Params.looseTexts("ids", BULK_LIMIT, CommonParams.ID_LIMIT, ""));
    private static final Param<CardId> PARENT_ID = CommonParams.cardId("parentId", "The card that must be done first.");
    private static final Param<CardId> CHILD_ID = CommonParams.cardId("childId", "The card that waits.");
    private static final Param<String> SUMMARY =
            Params.text("summary", 2000, "What was decided, for those who come after.");
    private static final Param<Boolean> COMPLETE_PARENT = Params.flag(
            "completeParent", "False leaves the card open, and its children waiting for it. Default: true.");
    private static final Param<Boolean> AS_PARTS = Params.flag(
            "asParts",
            "Make them parts: the card stays open, and is done when they are. Default: true on a board with a policy.");
    private static final Param<List<Integer>> AFTER =
            Params.wholes("after", "For a part: the earlier ones that it waits for, counted from 1.");
    private static final Param<List<Args>> CHILDREN =
            Params.objects("children", needing(TITLE).and(FIELDS).and(AFTER), "1 to 20 new cards.");
    private static final Param<List<Args>> TOOL_CHILDREN = Params.objects(
            "children", needing(TITLE).and(TOOL_FIELDS).and(IDEMPOTENCY_KEY, AFTER), "1 to 20 new cards.");

    private PlanOperations() {}

    public static void declare(Declarations<?> all) {
        all.write(needing(TITLE).and(FIELDS).and(PARENTS, AcceptanceParams.ACCEPTANCE), PlanOperations::create)
                .method("cards.create", "Creates a card.")
                .taking(needing(TITLE)
                        .and(NOTES, STATUS, PRIORITY, LABELS, AGENT_ID, PARENTS, CardParams.PART_OF)
                        .and(automation()))
                .scoped(OWNER_OR_TOKEN)
                .tool(
                        "create",
                        "Create a card for work that you or another agent should do later. Give status ready to offer it at once, or parents to make it wait for other cards. You are not made its assignee.");
        all.write(
                        needing(SESSION_KEY).and(FIELDS),
                        call -> call.send(
                                "card", new CaptureSession(call.require(SESSION_KEY), newCard(call.args(), call))))
                .method(
                        "cards.captureSession",
                        "Returns the session's card, restoring it if it is archived, or creates one.");
        all.write(
                        needing(ID).and(PATCH, EXPECTED_UPDATED_AT).and(FIELDS),
                        call -> call.send("card", new UpdateCard(call.target(), patchOf(call))))
                .method("cards.update", "Changes a card.");
        all.write(needing(IDS).and(PATCH, ARCHIVED).and(FIELDS), PlanOperations::bulk)
                .answering(Answer.listing("cards", Card.class))
                .method(
                        "cards.bulk",
                        "`{cards}`. Archives or restores each if `archived` is given, and else updates each; all or none.");
        all.write(needing(ID).and(STATUS, POSITION, EXPECTED_UPDATED_AT), PlanOperations::move)
                .method("cards.move", "Changes status or position.")
                .taking(needing(ID, STATUS))
                .scoped(HOLDER_WHILE_LIVE)
                .destructive()
                .tool(
                        "move",
                        "Move a card to another status, such as review. To finish or give up your own work, use complete or block instead.");
        all.write(
                        needing(ID).and(ARCHIVED, EXPECTED_UPDATED_AT),
                        call -> call.send("card", new ArchiveCard(call.target(), call.get(ARCHIVED, true))))
                .method("cards.archive", "Archives or restores a card.");
        all.write(needing(ID).and(EXPECTED_UPDATED_AT), call -> call.answer(new DeleteCard(call.target())))
                .answering(DeleteCard.Deleted.class)
                .method(
                        "cards.delete",
                        "`{deleted, referenceUpdates?}`. Also removes the links and subscriptions to it.");
        all.write(
                        needing(PARENT_ID, CHILD_ID),
                        call -> call.send(
                                "card",
                                new LinkDependency(
                                        call.target(call.require(PARENT_ID)), call.target(call.require(CHILD_ID)))))
                .method("cards.linkDependency", "Makes the child wait for the parent, and answers with the child.")
                .scoped(OWNER_OR_TOKEN)
                .tool(
                        "link",
                        "Make one card wait for another. The child stays in todo until all its parents are done.");
        all.write(
                        needing(PARENT_ID, CHILD_ID),
                        call -> call.send(
                                "card",
                                new UnlinkDependency(
                                        call.target(call.require(PARENT_ID)), call.target(call.require(CHILD_ID)))))
                .method("cards.unlinkDependency", "Removes both links, and answers with the child.")
                .scoped(OWNER_OR_TOKEN)
                .destructive()
                .tool(
                        "unlink",
                        "Undo a link that was wrong or is no longer needed, so that the child stops waiting for that parent.");
        all.write(
                        needing(ID).and(SUMMARY).and(FIELDS),
                        call -> call.send(
                                "card", new SpecifyCard(call.target(), patch(call.args(), call), call.get(SUMMARY))))
                .method("cards.specify", "Patches a card in triage, backlog or todo, and moves it to todo.")
                .taking(needing(ID).and(SUMMARY).and(TOOL_FIELDS))
                .scoped(HOLDER_WHILE_LIVE)
                .destructive()
                .tool(
                        "specify",
                        "Turn a rough card in triage or backlog into a clear task in todo. Rewrite its title and notes so that a worker can start from them.");
        all.write(needing(ID, CHILDREN).and(SUMMARY, COMPLETE_PARENT, AS_PARTS), PlanOperations::decompose)
                .answering(DecomposeCard.Decomposed.class)
                .method(
                        "cards.decompose",
                        "`{parent, children}`. Creates parts of the card, or else children and then completes it; all or nothing.")
                .taking(needing(ID, TOOL_CHILDREN).and(SUMMARY, COMPLETE_PARENT, AS_PARTS))
                .scoped(HOLDER_WHILE_LIVE)
                .tool(
                        "decompose",
                        "Split a card that is too large into smaller cards, which inherit its board and tenant. That ends your work on it. With asParts, order them with after; without, the card is completed, and you order them with link.");
    }

    private static CompletableFuture<?> create(Invocation call) {
        List<Target> parents =
                call.get(PARENTS, List.of()).stream().map(call::target).toList();
        return call.send("card", AcceptanceParams.around(new CreateCard(newCard(call.args(), call), parents), call));
    }

    private static CardPatch patchOf(Invocation call) {
        return patch(call.get(PATCH, call.args()), call);
    }

    private static CompletableFuture<?> move(Invocation call) {
        if (call.byAgent()) {
            call.require(STATUS);
        }
        return call.send("card", new UpdateCard(call.target(), patch(call.args(), call)));
    }

    private static CompletableFuture<?> bulk(Invocation call) {
        List<Target> targets =
                call.require(IDS).stream().map(id -> Target.of(new CardId(id))).toList();
        if (targets.isEmpty()) {
            throw Refusal.invalid("ids", "ids must name at least one card.");
        }
        Boolean archived = call.get(ARCHIVED);
        if (archived != null) {
            return call.send(
                    "cards",
                    new Bulk(targets.stream()
                            .map(target -> new ArchiveCard(target, archived))
                            .toList()));
        }
        CardPatch patch = patchOf(call);
        return call.send(
                "cards",
                new Bulk(targets.stream()
                        .map(target -> new UpdateCard(target, patch))
                        .toList()));
    }

    private static CompletableFuture<?> decompose(Invocation call) {
        List<Args> given = call.require(call.byAgent() ? TOOL_CHILDREN : CHILDREN);
        List<CardPatch> children = new ArrayList<>();
        for (Args child : given) {
            child.require(TITLE);
            children.add(newCard(child, call));
        }
        return call.answer(new ChooseDecomposition(
                call.get(AS_PARTS),
                new SplitCard(
                        call.target(),
                        children,
                        given.stream().map(child -> child.get(AFTER, List.of())).toList(),
                        call.get(SUMMARY)),
                new DecomposeCard(call.target(), children, call.get(SUMMARY), call.get(COMPLETE_PARENT, true))));
    }
}
