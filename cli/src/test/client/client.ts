import createClient from "openapi-fetch";
import type { paths } from "./workboard.js";

declare const process: { env: Record<string, string> };

const client = createClient<paths>({
  baseUrl: process.env.WORKBOARD_URL,
  headers: { Authorization: `Bearer ${process.env.WORKBOARD_TOKEN}` },
});

const { data } = await client.POST("/rpc/workboard.cards.create", { body: { title: "Typed", status: "ready" } });
if (!data) throw new Error("The card was refused.");
const title: string = data.card.title;
// @ts-expect-error A card has no such field.
void data.card.colour;

const claimed = await client.POST("/rpc/workboard.cards.claimNext", { body: { ownerId: "alpha" } });
const { error } = await client.POST("/rpc/workboard.cards.get", { body: { id: "missing" } });
console.log(title, claimed.data?.card?.status, error?.error.details?.reason);
