package dev.workboard.node.config;

/** Which tools an MCP client is offered. Each costs tokens in every request to its model. */
public enum ToolSet {
    WORKER,
    REVIEWER,
    PLANNER,
    ALL
}
