// Test-only declarations of the parts of NUnit that the package's tests use.
using System;

namespace NUnit.Framework
{
    public delegate void TestDelegate();

    [AttributeUsage(AttributeTargets.Method)]
    public class TestAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Method)]
    public class SetUpAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Method)]
    public class TearDownAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Parameter)]
    public class ValuesAttribute : Attribute
    {
        internal readonly object[] Values;

        public ValuesAttribute(params object[] args) => Values = args;
    }

    public class AssertionException : Exception
    {
        public AssertionException(string message) : base(message) { }
    }

    public class Assert
    {
        public static void IsTrue(bool condition, string message = "expected true")
        {
            if (!condition)
            {
                throw new AssertionException(message);
            }
        }

        public static void IsFalse(bool condition, string message = "expected false") => IsTrue(!condition, message);
        public static void IsNull(object anObject) => IsTrue(anObject is null, $"expected null, not {anObject}");
        public static void AreSame(object expected, object actual) => IsTrue(ReferenceEquals(expected, actual), "expected the same object");
        public static void Less(double arg1, double arg2, string message = "") => IsTrue(arg1 < arg2, $"expected under {arg2}, not {arg1}. {message}");
        public static void Greater(double arg1, double arg2) => IsTrue(arg1 > arg2, $"expected over {arg2}, not {arg1}");

        /// <summary>As in NUnit, numbers of different types can be equal.</summary>
        public static void AreEqual(object expected, object actual) =>
            IsTrue(Equals(expected, actual is byte small ? (int)small : actual), $"expected {expected}, not {actual}");

        public static void AreEqual(double expected, double actual, double delta) =>
            IsTrue(Math.Abs(expected - actual) <= delta, $"expected {expected}, not {actual}");

        public static TActual Throws<TActual>(TestDelegate code) where TActual : Exception
        {
            try
            {
                code();
            }
            catch (TActual error) when (error.GetType() == typeof(TActual))
            {
                return error;
            }
            throw new AssertionException($"expected {typeof(TActual).Name}");
        }
    }

    public class StringAssert
    {
        public static void Contains(string expected, string actual) => Assert.IsTrue(actual?.Contains(expected) == true, $"expected '{expected}' in '{actual}'");
    }
}
