void main() throws IOException {
    String text = Files.readString(Path.of("rhyme.txt"));
    Map<String, Long> counts = Arrays.stream(text.toLowerCase().split("\\W+"))
            .collect(Collectors.groupingBy(word -> word, TreeMap::new, Collectors.counting()));

    counts.entrySet().stream()
            .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
            .limit(5)
            .forEach(entry -> IO.println("%-8s %d".formatted(entry.getKey(), entry.getValue())));
}
