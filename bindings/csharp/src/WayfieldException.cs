#nullable enable
using System;
using System.Runtime.InteropServices;
using static Wayfield.Native.NativeMethods;

namespace Wayfield
{
    /// <summary>A call that the library refused. Nothing has changed, and the message names the cause.</summary>
    public sealed class WayfieldException : Exception
    {
        private WayfieldException(ErrorCode code, string message) : base(message) => Code = code;

        /// <summary>The kind of error.</summary>
        public ErrorCode Code { get; }

        /// <summary>Throws for a raw call's status, unless it is WF_OK. Call it on the same thread, at once.</summary>
        public static void ThrowIfFailed(int status)
        {
            if (status != WF_OK)
            {
                throw From(status);
            }
        }

        internal static unsafe string LastError() => Marshal.PtrToStringUTF8((IntPtr)wf_last_error()) ?? "";

        internal static unsafe WayfieldException From(int status)
        {
            string cause = LastError();
            string? name = Marshal.PtrToStringUTF8((IntPtr)wf_status_name(status));
            return new WayfieldException((ErrorCode)status, $"{cause} ({name})");
        }
    }

    /// <summary>
    /// The native library is missing, is for another CPU, or is too old. The message says what to do.
    /// </summary>
    public sealed class WayfieldLoadException : Exception
    {
        internal WayfieldLoadException(string message, Exception? cause = null) : base(message, cause)
        {
        }
    }
}
