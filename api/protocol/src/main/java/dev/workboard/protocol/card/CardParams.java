package dev.workboard.protocol.card;

import static dev.workboard.protocol.card.FieldParam.clearable;
import static dev.workboard.protocol.card.FieldParam.kept;
import static dev.workboard.protocol.param.Params.LONG_TEXT;
import static dev.workboard.protocol.param.Params.text;
import static dev.workboard.protocol.param.Params.time;

import dev.workboard.command.card.CardPatch;
import dev.workboard.command.card.DecomposeCard;
import dev.workboard.domain.Values;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.Priority;
import dev.workboard.domain.card.Template;
import dev.workboard.domain.workspace.WorkspacePatch;
import dev.workboard.protocol.access.Caller;
import dev.workboard.protocol.catalog.CommonParams;
import dev.workboard.protocol.catalog.Invocation;
import dev.workboard.protocol.param.Args;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.protocol.param.Signature;
import java.util.List;

/** The fields that creating and updating a card take. */
public final class CardParams {
    public static final Param<String> TITLE = text("title", 180, "");
    static final Param<String> NOTES = text("notes", 4000, "What is to be done, and how to tell that it is. Markdown.");
    static final Param<Priority> PRIORITY = Params.choice("priority", Priority.class, "Default: normal.");
    static final Param<List<String>> LABELS = Params.looseTexts("labels", 12, 40, "Up to 12.");
    static final Param<String> AGENT_ID = text("agentId", LONG_TEXT, "The agent that should do the work.");
    static final Param<String> SESSION_KEY = text("sessionKey", LONG_TEXT, "The session that the card is linked to.");
    static final Param<Long> POSITION = Params.whole(
                    "position", 0, "Its place in its column. Default for a new card: last.")
            .lenient();
    static final Param<Template> TEMPLATE_ID = Params.choiceOrDefault("templateId", Template.class, "");
    static final Param<CardId> PART_OF = CommonParams.cardId(
            "partOf", "The card that this one is a part of, and which is done when all its parts are.");
    static final Param<String> TENANT = text("tenant", 80, "");
    static final Param<BoardId> BOARD_ID = CommonParams.boardId("boardId", "Default for a new card: default.");
    static final Param<String> IDEMPOTENCY_KEY = text(
            "idempotencyKey",
            DecomposeCard.KEY_LIMIT,
            "A repeat with the same key, board and tenant returns the first card.");
    static final Param<List<String>> SKILLS = Params.texts("skills", 20, 80, "Skills that the worker needs.");
    static final Param<Long> MAX_RUNTIME_SECONDS = Params.whole("maxRuntimeSeconds", 1, "A longer run fails.");
    static final Param<Long> MAX_RETRIES =
            Params.whole("maxRetries", 1, "After more failures than this, the card cannot be claimed.");
    static final Param<Args> WORKSPACE = WorkspaceParams.named("workspace", "Where a dispatched worker runs.");

    /** The fields of {@code metadata.automation} that also stand at the top level. */
    static final List<FieldParam<?>> AUTOMATION = List.of(
            kept(Field.TENANT, TENANT),
            kept(Field.BOARD_ID, BOARD_ID),
            kept(Field.CREATED_BY, CommonParams.cardId("createdByCardId", "Default: the sole parent.")),
            kept(Field.IDEMPOTENCY_KEY, IDEMPOTENCY_KEY),
            kept(Field.SKILLS, SKILLS),
            clearable(Field.MAX_RUNTIME_SECONDS, MAX_RUNTIME_SECONDS),
            clearable(Field.MAX_RETRIES, MAX_RETRIES),
            clearable(
                    Field.SCHEDULED_AT,
                    time(
                            "scheduledAt",
                            "Do not start before this time, in epoch milliseconds. A tool also takes ISO 8601.")));

    private static final List<FieldParam<?>> PLAIN = List.of(
            kept(Field.TITLE, TITLE),
            clearable(Field.NOTES, NOTES),
            kept(Field.PRIORITY, PRIORITY),
            kept(Field.LABELS, LABELS),
            clearable(Field.AGENT_ID, AGENT_ID),
            clearable(Field.SESSION_KEY, SESSION_KEY),
            clearable(Field.RUN_ID, text("runId", LONG_TEXT, "")),
            clearable(Field.TASK_ID, text("taskId", LONG_TEXT, "")),
            clearable(Field.SOURCE_URL, text("sourceUrl", LONG_TEXT, "")),
            clearable(Field.TEMPLATE_ID, TEMPLATE_ID),
            clearable(Field.PART_OF, PART_OF),
            clearable(
                    Field.PLAN,
                    Params.flag(
                            "plan", "Its worker only splits it into parts, which wait in the backlog for a person.")),
            clearable(Field.STARTED_AT, time("startedAt", "")),
            kept(Field.COMPLETED_AT, time("completedAt", "")));

    private CardParams() {}

    /** Returns every parameter that a patch can hold. */
    public static List<Param<?>> all() {
        return Signature.NONE
                .and(FieldParam.params(PLAIN))
                .and(CommonParams.STATUS, POSITION)
                .and(automation())
                .and(RunParams.EXECUTION, MetadataParams.METADATA)
                .all();
    }

    static List<Param<?>> automation() {
        return Values.plus(FieldParam.params(AUTOMATION), WORKSPACE);
    }

    /**
     * Reads a patch from the arguments. One that sets a workspace also records which paths the caller may use, and
     * dispatch checks those later.
     */
    static CardPatch patch(Args args, Invocation call) {
        return patch(args, call.caller(), call.now());
    }

    static CardPatch patch(Args args, Caller caller, long now) {
        args.requireIfPresent(TITLE);
        Args metadata = args.get(MetadataParams.METADATA);
        Fields fields =
                FieldParam.read(PLAIN, args, FieldParam.read(AUTOMATION, args, MetadataParams.fields(metadata)));
        WorkspacePatch workspace = Values.or(
                WorkspaceParams.read(args.get(WORKSPACE), caller),
                WorkspaceParams.read(MetadataParams.workspace(metadata), caller, true));
        return new CardPatch(
                workspace == null ? fields : fields.with(Field.WORKSPACE_ACCESS, caller.access()),
                args.get(CommonParams.STATUS),
                args.get(POSITION),
                workspace,
                RunParams.execution(args, now),
                MetadataParams.patch(metadata, now));
    }

    /** Reads the fields of a new card, and records which paths the caller may use, even if it has no workspace yet. */
    public static CardPatch newCard(Args args, Invocation call) {
        CardPatch patch = patch(args, call);
        return patch.with(
                patch.fields().with(Field.WORKSPACE_ACCESS, call.caller().access()));
    }
}
