#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Threading;
using static Wayfield.Native.NativeMethods;

namespace Wayfield
{
    /// <summary>The native library as a whole.</summary>
    public static class WayfieldLibrary
    {
        private const string Remedy =
            "Install the Wayfield package that has a binary for this platform, or put wayfield.dll, libwayfield.so " +
            "or libwayfield.dylib from the same release beside the program (in Unity, in a Plugins folder).";

        private static volatile bool loaded;
        private static int shutdowns;

        /// <summary>The version of the native library.</summary>
        public static Version Version
        {
            get
            {
                EnsureLoaded();
                return Decode(wf_version());
            }
        }

        /// <summary>
        /// The inner loops in use throughout the process: the best that the CPU has, unless others are set.
        /// </summary>
        public static CpuKernel Kernel
        {
            get
            {
                EnsureLoaded();
                return (CpuKernel)wf_kernel_active();
            }
            set
            {
                EnsureLoaded();
                WayfieldException.ThrowIfFailed(wf_kernel_select((uint)value));
            }
        }

        /// <summary>An object that was made at another count no longer exists.</summary>
        internal static int Shutdowns => Volatile.Read(ref shutdowns);

        /// <summary>
        /// Loads the native library and checks its version, as the first use of any other class does.
        /// </summary>
        /// <exception cref="WayfieldLoadException">It is missing, is for another CPU, or is too old.</exception>
        public static void EnsureLoaded()
        {
            if (!loaded)
            {
                Load();
            }
        }

        /// <summary>
        /// Cancels every job and task, ends the workers, and destroys every object. Call it before a script domain
        /// reloads. Objects from before count as disposed of, and the library works again afterwards. Without a native
        /// library it does nothing.
        /// </summary>
        public static void Shutdown()
        {
            // Raw calls, or an earlier domain, may have made objects without loading it through this class.
            try
            {
                EnsureLoaded();
            }
            catch (WayfieldLoadException)
            {
                return;
            }
            WorkerPool.CancelAll();
            Interlocked.Increment(ref shutdowns);
            WayfieldException.ThrowIfFailed(wf_shutdown());
        }

        private static void Load()
        {
            uint version;
            try
            {
                version = wf_version();
            }
            catch (Exception cause) when (cause is DllNotFoundException || cause is BadImageFormatException)
            {
                throw new WayfieldLoadException(
                    $"Wayfield's native library is missing, or is not for this {Process()}. {Remedy}", cause);
            }
            catch (EntryPointNotFoundException cause)
            {
                throw new WayfieldLoadException($"The native library called wayfield is not Wayfield. {Remedy}", cause);
            }
            // A package has a stand-in where the lack of a library would fail the game's link.
            if (version == 0)
            {
                throw new WayfieldLoadException(WayfieldException.LastError());
            }
            if (version < WF_VERSION)
            {
                throw new WayfieldLoadException(
                    $"Wayfield's native library is version {Decode(version)}, but its C# binding needs " +
                    $"{Decode(WF_VERSION)} or later. {Remedy} An editor must be restarted to load the new one.");
            }
            loaded = true;
        }

        private static string Process() =>
            $"{RuntimeInformation.ProcessArchitecture} process on {RuntimeInformation.OSDescription}";

        private static Version Decode(uint version) =>
            new Version((int)(version / 10000), (int)(version / 100 % 100), (int)(version % 100));
    }
}
