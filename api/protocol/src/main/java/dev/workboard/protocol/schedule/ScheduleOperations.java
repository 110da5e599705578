package dev.workboard.protocol.schedule;

import dev.workboard.command.schedule.DeleteSchedule;
import dev.workboard.command.schedule.SetSchedule;
import dev.workboard.command.schedule.UpdateSchedule;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.protocol.card.CardParams;
import dev.workboard.protocol.catalog.Answer;
import dev.workboard.protocol.catalog.Declarations;
import dev.workboard.protocol.catalog.Invocation;
import dev.workboard.protocol.param.Args;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.protocol.param.Signature;
import dev.workboard.query.schedule.ListSchedules;
import dev.workboard.query.schedule.ScheduleView;
import java.util.List;
import java.util.Map;

/** The operations that set, list and delete schedules. */
public final class ScheduleOperations {
    private static final Param<String> ID = Params.text(
                    "id", 80, "A name of letters, digits, dots, dashes and underscores.")
            .map(id -> {
                if (!id.matches("\\w[\\w.-]*")) {
                    throw Refusal.invalid(
                            "A schedule's id is made of ASCII letters, digits, dots, dashes and underscores.");
                }
                return id;
            });
    private static final Param<String> CRON = Params.text(
            "cron",
            200,
            "Five fields, such as `0 9 * * 1-5`; or `@hourly`, `@daily`, `@weekly`, `@monthly` or `@yearly`.");
    private static final Param<String> TIME_ZONE =
            Params.text("timeZone", 80, "Such as `Europe/Berlin`. Default: `UTC`.");
    private static final Param<Args> CARD = Params.object(
            "card",
            Signature.needing(CardParams.TITLE)
                    .and(Values.without(
                            CardParams.all(),
                            field ->
                                    List.of("metadata", "execution", "position").contains(field.name()))),
            "As for `cards.create`, but `ready` by default.");

    private static final Param<Boolean> PAUSED = Params.flag("paused", "A paused schedule makes no card.");
    private static final Param<String> NOTES = Params.text("notes", 4000, "Of its cards. An empty text clears them.");
    private static final Param<String> AGENT_ID = Params.text("agentId", 120, "Of its cards. An empty text clears it.");

    private ScheduleOperations() {}

    private static UpdateSchedule update(Invocation call) {
        Fields card = call.get(CardParams.TITLE) == null
                ? Fields.NONE
                : Fields.NONE.with(Field.TITLE, call.get(CardParams.TITLE));
        card = call.args().has(NOTES) ? card.with(Field.NOTES, call.get(NOTES)) : card;
        card = call.args().has(AGENT_ID) ? card.with(Field.AGENT_ID, call.get(AGENT_ID)) : card;
        return new UpdateSchedule(call.require(ID), call.get(CRON), call.get(TIME_ZONE), card, call.get(PAUSED));
    }

    public static void declare(Declarations<?> all) {
        all.write(
                        Signature.needing(ID, CRON, CARD).and(TIME_ZONE),
                        call -> call.answer(
                                new SetSchedule(
                                        call.require(ID),
                                        call.require(CRON),
                                        call.get(TIME_ZONE, "UTC"),
                                        CardParams.newCard(call.require(CARD), call)),
                                schedule -> Map.of("schedule", ScheduleView.of(schedule))))
                .answering(Answer.with("schedule", ScheduleView.class))
                .method(
                        "schedules.upsert",
                        "`{schedule}`. Stores a schedule, or replaces it. Each firing makes one card, unless the last one is still open.");
        all.write(
                        Signature.needing(ID)
                                .and(CRON, TIME_ZONE.describedAs(""), CardParams.TITLE, NOTES, AGENT_ID, PAUSED),
                        call -> call.answer(update(call), schedule -> Map.of("schedule", ScheduleView.of(schedule))))
                .answering(Answer.with("schedule", ScheduleView.class))
                .method(
                        "schedules.update",
                        "`{schedule}`. Changes only what is given, or pauses or resumes the schedule.");
        all.read(Signature.NONE, call -> call.ask(new ListSchedules()))
                .answering(ListSchedules.Page.class)
                .method("schedules.list", "`{schedules, hasMore}`: up to 1000, each with its `next` firings.");
        all.write(Signature.needing(ID), call -> call.send("deleted", new DeleteSchedule(call.require(ID))))
                .answering(Answer.with("deleted", Boolean.class))
                .method("schedules.delete", "`{deleted}`. Its cards stay.");
    }
}
