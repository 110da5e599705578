package dev.workboard.protocol.plan;

import static dev.workboard.protocol.catalog.CommonParams.ID;
import static dev.workboard.protocol.param.Signature.needing;

import dev.workboard.command.plan.ApprovePlan;
import dev.workboard.command.plan.RejectPlan;
import dev.workboard.command.plan.RevisePlan;
import dev.workboard.protocol.catalog.Declarations;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.query.card.ReadPlan;

/** The methods with which a person reads a plan and answers it. None has a tool, since an agent must not approve a plan. */
public final class PlanReviewOperations {
    private static final Param<String> VERSION = Params.text(
            "version", 64, "That of the plan which you read. The call is refused if the plan is another by now.");
    private static final Param<String> COMMENT = Params.text("comment", 1900, "What must change.");

    private PlanReviewOperations() {}

    public static void declare(Declarations<?> all) {
        all.read(needing(ID), call -> call.ask(new ReadPlan(call.require(ID))))
                .answering(ReadPlan.PlanView.class)
                .method(
                        "plans.get",
                        "`{version, awaitsApproval, parts: [{id, title, notes?, after}]}`: a card's [plan](../planning.md#plans), with up to 200 parts. `after` counts them from 1.");
        all.write(
                        needing(ID).and(VERSION),
                        call -> call.send("card", new ApprovePlan(call.require(ID), call.get(VERSION))))
                .method("plans.approve", "Makes those of a card's parts ready that have not yet left the backlog.");
        all.write(
                        needing(ID).and(VERSION),
                        call -> call.send("card", new RejectPlan(call.require(ID), call.get(VERSION))))
                .destructive()
                .method(
                        "plans.reject",
                        "Deletes the parts that a planner made, and archives their whole. It is refused once work on any part has started.");
        all.write(
                        needing(ID, COMMENT).and(VERSION),
                        call -> call.send(
                                "card", new RevisePlan(call.require(ID), call.get(VERSION), call.require(COMMENT))))
                .destructive()
                .method(
                        "plans.revise",
                        "Deletes the parts that a planner made, and has it plan again with the comment. It is refused once work on any part has started.");
    }
}
