/** What a server needs in order to show widgets: their tickets, the policy of their sandbox, and the clients of the MCP servers whose apps they are. */
@NullMarked
package dev.workboard.dashboards;

import org.jspecify.annotations.NullMarked;
