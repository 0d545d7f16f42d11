#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Wayfield.Tests
{
    /// <summary>
    /// Prints a line for each public type and member, to compare with a frozen release's. The raw imports are left
    /// out: they follow the C header, which has its own check.
    /// </summary>
    internal static class Surface
    {
        private const BindingFlags Declared =
            BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

        public static void Print()
        {
            IEnumerable<Type> types = typeof(Map).Assembly.GetExportedTypes().Where(type => type.Namespace == "Wayfield");
            foreach (string line in types.SelectMany(Lines).OrderBy(line => line, StringComparer.Ordinal))
            {
                Console.WriteLine(line);
            }
        }

        private static IEnumerable<string> Lines(Type type)
        {
            IEnumerable<Type> bases = type.IsEnum ? Type.EmptyTypes : type.GetInterfaces();
            IEnumerable<string> fields = type.GetFields(Declared).Where(field => !field.IsSpecialName).Select(Describe);
            IEnumerable<string> calls = type.GetMembers(Declared).OfType<MethodBase>().Select(Describe);
            return bases.Append(type.BaseType ?? typeof(object)).Select(parent => $"is {Name(parent)}")
                .Concat(fields).Concat(calls).Select(line => $"{Name(type)}: {line}");
        }

        private static string Describe(FieldInfo field) =>
            $"{(field.IsStatic ? "static " : "")}{Name(field.FieldType)} {field.Name}"
            + (field.IsLiteral ? $" = {field.GetRawConstantValue()}" : "");

        private static string Describe(MethodBase call) =>
            $"{(call.IsStatic ? "static " : "")}{(call is MethodInfo method ? Name(method.ReturnType) + " " : "")}"
            + $"{call.Name}({string.Join(", ", call.GetParameters().Select(Describe))})";

        private static string Describe(ParameterInfo parameter) =>
            $"{(parameter.IsOut ? "out " : parameter.IsIn ? "in " : "")}{Name(parameter.ParameterType)} {parameter.Name}"
            + (parameter.IsOptional ? $" = {parameter.RawDefaultValue ?? "default"}" : "");

        private static string Name(Type type) =>
            type.ToString().Replace("System.", "", StringComparison.Ordinal).Replace("Wayfield.", "", StringComparison.Ordinal);
    }
}
