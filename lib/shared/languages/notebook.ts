/** Jupyter starts with the cells, Colab with the version and Kaggle with the kernel. */
const START =
  /^\s*\{\s*"(?:cells|metadata|nbformat)[^]*?"(?:cell_type|nbformat\w*|kernelspec|image\/\w+)"\s*:/;

/** A notebook's language is JSON, as clients have always been told. Its name or first lines tell more. */
export const isNotebook = (language: string, name: string | null, start: string) =>
  language === 'json' && (/\.ipynb$/i.test(name ?? '') || START.test(start));
