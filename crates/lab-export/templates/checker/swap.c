/* Added by cardlab export. HUSTOJ passes INPUT ANSWER OUTPUT, and the checker above expects
   INPUT OUTPUT ANSWER. The C library calls this function before main, with main's arguments. */
__attribute__((constructor)) static void swap_output_and_answer(int argc, char **argv) {
    if (argc > 3) {
        char *answer = argv[2];
        argv[2] = argv[3];
        argv[3] = answer;
    }
}
