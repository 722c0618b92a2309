// Api.Match and the like. scripts/lint-js generates them from docs/openapi.json.
export * from "generated-api";
export as namespace Api;
