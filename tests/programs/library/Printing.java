/** Text reaches the console whole and in order, however it is cut up. */
public class Printing {
    public static void main(String[] args) {
        String face = "\uD83D\uDE00";
        System.out.print(face.charAt(0));
        System.out.print(face.charAt(1));
        System.out.print(new char[] {'a', face.charAt(0)});
        System.out.println(face.substring(1) + " caf\u00e9");
        System.out.print(face.charAt(0));
        System.out.println("alone " + face.charAt(1));
        System.out.println(face.charAt(0));
        System.out.write('x');
        System.out.print("");
        System.out.append("y").append('z').printf("%s|%3d%n", face, 7);
        System.out.println((String) null);
        System.out.println(System.out.checkError());
        System.out.close();
        System.out.println("too late");
    }
}
