# A short guard for a designer's CI: vehenv stress configs/stress/ci.yaml --rules my-rules.yaml --fail-on stall,lockout
ruleset: saga
kinds: [stall, lockout]
fixes: no
