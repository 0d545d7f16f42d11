using System;
using System.Linq;
using System.Reflection;
using UnityEngine;
using Wayfield.Native;
using Wayfield.Samples;
using Wayfield.Unity;
using static Player;
using Object = UnityEngine.Object;

internal static class SampleChecks
{
    public static void EveryRawCallPassesOnlyWhatBurstCan()
    {
        Type[] integers = { typeof(byte), typeof(short), typeof(ushort), typeof(int), typeof(uint), typeof(long), typeof(ulong), typeof(UIntPtr) };
        bool IsHandle(Type type) => type.IsValueType && type.GetFields() is { Length: 1 } fields && integers.Contains(fields[0].FieldType);
        bool Passes(Type type) =>
            type.IsPointer || integers.Contains(type) || type == typeof(float) || type == typeof(double) || type == typeof(void) || IsHandle(type);
        MethodInfo[] calls = typeof(NativeMethods).GetMethods().Where(method => method.Name.StartsWith("wf_")).ToArray();
        Check(calls.Length > 100 && !Passes(typeof(Wayfield.Cell)) && !Passes(typeof(bool)), "a check that can fail");
        Equal(null, typeof(NativeMethods).TypeInitializer);
        foreach (MethodInfo call in calls)
        {
            Check(call.GetParameters().Select(parameter => parameter.ParameterType).Append(call.ReturnType).All(Passes), $"{call} to suit Burst");
        }
    }

    public static void TheSamplesSwarmAndPatrolsGetThroughTheGate()
    {
        Add<Camera>();
        Add<Horde>();
        Run(1);
        Transform[] swarm = Object.Scene.Where(part => part.gameObject.name == "Sphere").Select(part => part.transform).ToArray();
        WayfieldAgent[] patrols = Object.Scene.OfType<WayfieldAgent>().ToArray();
        Check(swarm.All(unit => unit.position.x < -10) && !IsOpen(WayfieldGrid.Main, 20, 30), "a swarm behind a wall");
        Run(100);
        Check(swarm.Count(unit => unit.position.x > 1) > swarm.Length / 2, "most of the swarm past the wall");
        Check(patrols.Count(agent => agent.transform.position.x > 1) > patrols.Length / 2, "most patrols past the wall");
    }

    public static void TheManualsJumpClearsAWall()
    {
        Yard();
        Wall().transform.localScale = new Vector3(1, 2, 40);
        Add<WayfieldLink>(9.5f, 0, 2.5f);
        var agent = Add<WayfieldAgent>(8, 0, 2.5f);
        agent.gameObject.AddComponent<Jump>();
        agent.GoTo(new Vector3(14, 0, 2.5f));
        float highest = 0;
        Run(80, () => highest = Math.Max(highest, agent.transform.position.y));
        Check(highest is > 0.9f and < 1.1f, $"a jump of 1, not {highest}");
        Near(new Vector3(14, 0, 2.5f), agent.transform.position);
    }

    public static void TheManualsFirstScriptWalksToItsTarget()
    {
        Yard();
        var agent = Add<WayfieldAgent>(2, 0, 2);
        agent.gameObject.AddComponent<Walk>().Target = new GameObject("Target") { transform = { position = new Vector3(7, 0, 5) } }.transform;
        Run(60);
        Near(new Vector3(7, 0, 5), agent.transform.position);
    }
}
