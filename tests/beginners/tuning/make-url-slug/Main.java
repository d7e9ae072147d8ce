void main() {
    Scanner in = new Scanner(System.in);
    System.out.print("Page title: ");
    String title = in.nextLine();

    String slug = title.trim();
    slug = slug.toLowerCase();
    slug.replace(" ", "-");

    System.out.println("Slug: " + slug);
    System.out.println("Length: " + slug.length());
}
