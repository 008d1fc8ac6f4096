"""Changes that must land, and failures that must stay, with the real controllers."""

from hack.objects import V1, V2, expect, resource, target, workload


def test_a_service_that_selects_no_pod_says_so_and_can_be_made_to_wait(world):
    def service(app, port="http"):
        spec = {"selector": {"app": app}, "ports": [{"port": 80, "targetPort": port}]}
        world.apply(resource("v1", "Service", "web", spec=spec))

    world.apply(workload("Deployment", container={"ports": [{"name": "http", "containerPort": 8080}]}))
    service("wbe")
    world.gate(target(), target("Service"))
    world.until("Passed", says=["Service/web", "app=wbe matches no pod"])
    world.gate(target(), target("Service", requireEndpoints=True))
    world.until("Progressing", "ConditionNotMet", says=["no ready endpoint", "matches no pod"])
    service("web", port="htpt")
    world.until("Progressing", "ConditionNotMet", says=["targetPort"])
    world.never("Passed")
    service("web")
    world.until("Passed")


def test_a_raised_floor_is_waited_for(world):
    def autoscaler(floor):
        reference = {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}
        spec = {"scaleTargetRef": reference, "minReplicas": floor, "maxReplicas": 5}
        world.apply(resource("autoscaling/v2", "HorizontalPodAutoscaler", "web", spec=spec))

    world.apply(workload("Deployment"))
    autoscaler(1)
    world.gate(target("HorizontalPodAutoscaler"))
    world.until("Progressing", "ConditionNotMet", says=["metrics API is not being served"])
    autoscaler(3)
    world.until("Progressing", "RollingOut", says=["minReplicas is 3"])


def test_a_failed_release_that_is_scaled_to_zero_stays_failed(world):
    world.apply(workload("Deployment", image=V2 + "-crash"))
    world.gate()
    world.until("Failed", "CrashLoop")
    world.apply(workload("Deployment", image=V2 + "-crash", replicas=0))
    world.until("Failed", "CrashLoop", says=["scaled to zero"])
    world.holds("Failed", 3)
    world.never("Passed")


def test_a_rollback_supersedes_nothing(world):
    world.apply(workload("Deployment", image=V2 + "-crash"))
    world.gate(target(expect=expect(V2 + "-crash")), release="2")
    world.until("Failed")
    world.apply(workload("Deployment"))
    world.until("Progressing", "ReleaseChanged")
    world.gate(target(expect=expect(V1)), release="1")
    world.until("Passed")
    assert [(each["release"], each["outcome"]) for each in world.status()["history"]] == [
        ("2", "Failed"),
        ("1", "Passed"),
    ]
