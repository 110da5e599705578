package dev.workboard.domain.card;

import static java.util.Objects.requireNonNull;

import dev.workboard.domain.FreeText;
import dev.workboard.domain.Json;
import dev.workboard.domain.Retained;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.workspace.Workspace;
import dev.workboard.domain.workspace.WorkspaceAccess;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JavaType;

/** A plain value of a card that a patch sets or clears as a whole. The names are stored in the log. */
public final class Field<T> {
    private static final List<Field<?>> ALL = new ArrayList<>();

    public static final Field<String> TITLE = freeText("title");
    public static final Field<String> NOTES = freeText("notes");
    public static final Field<Priority> PRIORITY = of("priority", Priority.class);
    public static final Field<List<String>> LABELS = freeTexts("labels");
    public static final Field<String> AGENT_ID = retained("agentId");
    public static final Field<String> SESSION_KEY = retained("sessionKey");
    public static final Field<String> RUN_ID = retained("runId");
    public static final Field<String> TASK_ID = freeText("taskId");
    public static final Field<String> SOURCE_URL = freeText("sourceUrl");
    public static final Field<Template> TEMPLATE_ID = of("templateId", Template.class);
    public static final Field<Long> STARTED_AT = of("startedAt", Long.class);
    public static final Field<Long> COMPLETED_AT = of("completedAt", Long.class);
    public static final Field<Long> ARCHIVED_AT = of("archivedAt", Long.class);
    public static final Field<Long> FAILURE_COUNT = of("failureCount", Long.class);
    public static final Field<Long> LIFECYCLE_SOURCE_AT = of("lifecycleStatusSourceUpdatedAt", Long.class);
    public static final Field<String> TENANT = retained("tenant");
    public static final Field<BoardId> BOARD_ID = of("boardId", BoardId.class);
    public static final Field<CardId> CREATED_BY = of("createdByCardId", CardId.class);
    public static final Field<String> IDEMPOTENCY_KEY = retained("idempotencyKey");
    public static final Field<List<String>> SKILLS = freeTexts("skills");
    public static final Field<Workspace> WORKSPACE = of("workspace", Workspace.class);
    public static final Field<WorkspaceAccess> WORKSPACE_ACCESS = of("workspaceAccess", WorkspaceAccess.class);
    public static final Field<Long> MAX_RUNTIME_SECONDS = of("maxRuntimeSeconds", Long.class);
    public static final Field<Long> MAX_RETRIES = of("maxRetries", Long.class);
    public static final Field<Long> SCHEDULED_AT = of("scheduledAt", Long.class);
    public static final Field<String> SUMMARY = freeText("summary");
    public static final Field<List<CardId>> CREATED_CARD_IDS = listOf("createdCardIds", CardId.class);
    public static final Field<Long> DISPATCH_COUNT = of("dispatchCount", Long.class);
    public static final Field<Long> LAST_DISPATCH_AT = of("lastDispatchAt", Long.class);
    public static final Field<CardId> PART_OF = of("partOf", CardId.class);

    /** Set on a card whose worker is only to split it into parts, which then wait for a person. */
    public static final Field<Boolean> PLAN = of("plan", Boolean.class);

    static final Field<Parts> PARTS = of("parts", Parts.class);

    /** Set from the claim that dispatch takes for a run until the launch of that run is prepared. */
    static final Field<Boolean> LAUNCH_PENDING = of("launchPending", Boolean.class);

    /** Set while a card waits in {@code todo} only because an open parent took it out of {@code ready}. */
    public static final Field<Boolean> WAS_READY = of("wasReady", Boolean.class);

    /** Set while a card is in the backlog because a person has put it there, so that it does not settle. */
    public static final Field<Boolean> SHELVED = of("shelved", Boolean.class);

    private static final Map<String, Field<?>> BY_NAME =
            ALL.stream().collect(Collectors.toMap(Field::name, field -> field));

    private final String name;
    private final JavaType type;
    private final @Nullable Class<? extends Annotation> mark;
    private final int index = ALL.size();

    private Field(String name, JavaType type, @Nullable Class<? extends Annotation> mark) {
        this.name = name;
        this.type = type;
        this.mark = mark;
        ALL.add(this);
    }

    private static Field<String> freeText(String name) {
        return new Field<>(name, Json.MAPPER.constructType(String.class), FreeText.class);
    }

    private static Field<List<String>> freeTexts(String name) {
        return new Field<>(name, listType(String.class), FreeText.class);
    }

    private static Field<String> retained(String name) {
        return new Field<>(name, Json.MAPPER.constructType(String.class), Retained.class);
    }

    private static <T> Field<T> of(String name, Class<T> type) {
        return new Field<>(name, Json.MAPPER.constructType(type), null);
    }

    private static <T> Field<List<T>> listOf(String name, Class<T> item) {
        return new Field<>(name, listType(item), null);
    }

    private static JavaType listType(Class<?> item) {
        return Json.MAPPER.getTypeFactory().constructCollectionType(List.class, item);
    }

    public static List<Field<?>> all() {
        return Collections.unmodifiableList(ALL);
    }

    static Field<?> named(String name) {
        return requireNonNull(BY_NAME.get(name), () -> "unknown card field " + name);
    }

    public String name() {
        return name;
    }

    @SuppressWarnings("unchecked") // Fields admits only a T for this field
    T cast(Object value) {
        return (T) value;
    }

    public JavaType type() {
        return type;
    }

    /** For a field that holds text: {@link FreeText} or {@link Retained}, as on the component of a record. */
    public @Nullable Class<? extends Annotation> mark() {
        return mark;
    }

    int index() {
        return index;
    }

    @Override
    public String toString() {
        return name;
    }
}
