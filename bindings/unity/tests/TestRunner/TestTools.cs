// Test-only declarations of the parts of the Unity Test Framework that the package's tests use, and a runner for them.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text.RegularExpressions;
using NUnit.Framework;

[assembly: InternalsVisibleTo("Checks")]

namespace UnityEngine.TestTools
{
    [AttributeUsage(AttributeTargets.Method)]
    public class UnityTestAttribute : Attribute { }

    public static class LogAssert
    {
        internal static readonly List<(LogType Type, Regex Message)> Expected = new List<(LogType, Regex)>();

        public static void Expect(LogType type, Regex message) => Expected.Add((type, message));
    }

    internal static class Runner
    {
        /// <summary>Each test, once for each combination of its parameters' values.</summary>
        public static IEnumerable<(string Name, Action Run)> TestsOf(Assembly assembly) =>
            from type in assembly.GetExportedTypes()
            where !type.IsAbstract
            from method in type.GetMethods()
            where method.IsDefined(typeof(TestAttribute)) || method.IsDefined(typeof(UnityTestAttribute))
            from arguments in Combinations(method.GetParameters())
            select ($"{type.Name}.{method.Name}({string.Join(", ", arguments)})", (Action)(() => Run(type, method, arguments)));

        private static IEnumerable<object[]> Combinations(ParameterInfo[] parameters) => parameters.Aggregate(
            new[] { new object[0] }.AsEnumerable(),
            (lists, parameter) => lists.SelectMany(_ => parameter.GetCustomAttribute<ValuesAttribute>().Values, (list, value) => list.Append(value).ToArray()));

        private static void Run(Type type, MethodInfo test, object[] arguments)
        {
            object fixture = Activator.CreateInstance(type);
            void Call<T>() => type.GetMethods().Where(method => method.IsDefined(typeof(T))).ToList().ForEach(method => method.Invoke(fixture, null));
            LogAssert.Expected.Clear();
            Call<SetUpAttribute>();
            try
            {
                if (test.Invoke(fixture, arguments) is IEnumerator routine)
                {
                    Play(routine);
                }
            }
            finally
            {
                Call<TearDownAttribute>();
                LogAssert.Expected.RemoveAll(TakeFromLog);
            }
            Assert.IsTrue(LogAssert.Expected.Count == 0, $"expected a log of {LogAssert.Expected.FirstOrDefault()}");
        }

        private static bool TakeFromLog((LogType Type, Regex Message) expected)
        {
            bool isWarning = expected.Type == LogType.Warning;
            int index = isWarning
                ? Debug.Warnings.FindIndex(expected.Message.IsMatch)
                : Debug.Logged.FindIndex(entry => expected.Message.IsMatch($"{entry.Error.GetType().Name}: {entry.Error.Message}"));
            if (index >= 0)
            {
                (isWarning ? (IList)Debug.Warnings : Debug.Logged).RemoveAt(index);
            }
            return index >= 0;
        }

        private static void Play(IEnumerator routine)
        {
            while (routine.MoveNext())
            {
                if (routine.Current is IEnumerator inner)
                {
                    Play(inner);
                    continue;
                }
                PlayerLoop.EndFrame();
                PlayerLoop.StartScripts();
                PlayerLoop.Update();
            }
        }
    }
}
