// No validator: its badge would be fetched from another host.
// @ts-expect-error: Swagger UI's own script defines it.
SwaggerUIBundle({ url: "/openapi.json", dom_id: "#reference", validatorUrl: null, deepLinking: true });
